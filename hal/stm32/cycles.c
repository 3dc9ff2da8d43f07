/* The cycle counter: SysTick's 24 bits, and above them a count of its wraps. */
#include "stm32.h"

#define SYST_CSR REGISTER(0xE000E010)
#define SYST_RVR REGISTER(0xE000E014)
#define SYST_CVR REGISTER(0xE000E018)
#define SYST_CSR_ENABLE (1u << 0)
#define SYST_CSR_TICKINT (1u << 1)
#define SYST_CSR_CLKSOURCE_CORE (1u << 2)

#define ICSR REGISTER(0xE000ED04)
#define ICSR_PENDSTSET (1u << 26)

#define SYSTICK_BITS 24
#define SYSTICK_MASK ((1u << SYSTICK_BITS) - 1)

static volatile uint64_t wraps;

#ifdef __clang__
#define WITHOUT_FPU __attribute__((target("no-fpregs")))
#else
#define WITHOUT_FPU __attribute__((target("general-regs-only")))
#endif

/* The reset code turns off the stacking of FPU state. */
WITHOUT_FPU void systick_handler(void) {
    wraps++;
}

void cycles_start(void) {
    SYST_RVR = SYSTICK_MASK;
    SYST_CVR = 0;
    SYST_CSR = SYST_CSR_ENABLE | SYST_CSR_TICKINT | SYST_CSR_CLKSOURCE_CORE;
}

void cycles_stop(void) {
    SYST_CSR = 0;
}

int hal_has_cycle_counter(void) {
    return 1;
}

/* SysTick counts down and interrupts on reaching 0, so 0 is the first cycle of a period. */
uint64_t hal_get_time(void) {
    uint64_t counted;
    uint32_t value, uncounted;
    do {
        counted = wraps;
        value = SYST_CVR;
        uncounted = (ICSR & ICSR_PENDSTSET) != 0;
        if (uncounted) {
            value = SYST_CVR; /* The first reading may be from before that wrap. */
        }
    } while (counted != wraps);
    return (counted + uncounted) << SYSTICK_BITS | (-value & SYSTICK_MASK);
}
