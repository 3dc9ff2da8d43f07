/* The RNG of the F4 and L4. */
#include "stm32/stm32.h"

#define RNG_CR REGISTER(0x50060800)
#define RNG_SR REGISTER(0x50060804)
#define RNG_DR REGISTER(0x50060808)
#define RNG_CR_RNGEN (1u << 2)

void random_start(void) {
    RNG_CR |= RNG_CR_RNGEN;
}

void random_stop(void) {
    RNG_CR &= ~RNG_CR_RNGEN;
}

void random_clear_errors(void) {
    RNG_SR = 0;
}

uint32_t random_status(void) {
    return RNG_SR;
}

uint32_t random_read(void) {
    return RNG_DR;
}
