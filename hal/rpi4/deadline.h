/* Bounds for waits, from the generic timer, whose rate does not follow the core's. */
#ifndef HAL_RPI4_DEADLINE_H
#define HAL_RPI4_DEADLINE_H

#include "aarch64/system_registers.h"

static inline uint64_t deadline_in(unsigned milliseconds) {
    uint64_t ticks = READ_SYSTEM_REGISTER(cntfrq_el0) * milliseconds / 1000;
    return READ_SYSTEM_REGISTER(cntpct_el0) + ticks;
}

static inline int deadline_passed(uint64_t deadline) {
    return READ_SYSTEM_REGISTER(cntpct_el0) > deadline;
}

/* Gives 1 once the condition holds, or 0 if it still does not after that long. */
#define WAIT_FOR(condition, milliseconds)                                                          \
    ({                                                                                             \
        uint64_t deadline_ = deadline_in(milliseconds);                                            \
        int late_, met_;                                                                           \
        do {                                                                                       \
            late_ = deadline_passed(deadline_);                                                    \
            met_ = (condition) != 0;                                                               \
        } while (!met_ && !late_);                                                                 \
        met_;                                                                                      \
    })

#endif
