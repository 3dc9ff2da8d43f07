/* The host's counter. It ticks at a fixed rate, whatever the core's clock does, so its ticks are
 * not cycles. A reading waits for all earlier instructions, and holds up all later ones. */
#ifndef HAL_HOST_TICKS_H
#define HAL_HOST_TICKS_H

#include <stdint.h>

#if defined(__x86_64__)

#define HOST_COUNTER "TSC"

static inline uint64_t host_ticks(void) {
    uint32_t low, high;
    __asm__ volatile("mfence; lfence; rdtsc; lfence" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
}

#else

#define HOST_COUNTER "generic timer"

static inline uint64_t host_ticks(void) {
    uint64_t ticks;
    __asm__ volatile("dsb ish; isb; mrs %0, cntvct_el0; isb" : "=r"(ticks) : : "memory");
    return ticks;
}

#endif

#endif
