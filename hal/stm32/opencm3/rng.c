/* The RNG through libopencm3. Its rng_get_random() does not tell one error from another. */
#include <libopencm3/cm3/common.h>
#include <libopencm3/stm32/memorymap.h>
#include <libopencm3/stm32/rng.h>

#include "stm32/stm32.h"

void random_start(void) {
    rng_enable();
}

void random_stop(void) {
    rng_disable();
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
