/* What the files of the STM32 HAL offer one another. */
#ifndef HAL_STM32_STM32_H
#define HAL_STM32_STM32_H

#include "baremetal/memory.h"
#include "drivers.h"

/* A poll takes 5 cycles or more. So a wait lasts at least 78 ms at 16 MHz, where crystals and PLLs
 * start, and 7 ms at 168 MHz, where a byte on the console takes 0.26 ms. */
#define WAIT_POLLS 250000

/* Gives whether the condition came true in time. */
#define POLL(condition)                                                                            \
    ({                                                                                             \
        uint32_t polls_left = WAIT_POLLS;                                                          \
        while (polls_left != 0 && !(condition)) {                                                  \
            polls_left--;                                                                          \
        }                                                                                          \
        polls_left != 0;                                                                           \
    })

/* Ends the run with "ERROR timed out waiting for WHAT" unless the condition comes true. */
#define WAIT_FOR(what, condition) (POLL(condition) ? (void)0 : fail_timeout(what))

NORETURN void fail_timeout(const char *what);

/* Moves from any clock to the plan's, and keeps the console's rate. The console must be idle. */
void clock_follow_plan(const struct clock_plan *plan);

void cycles_start(void);
void cycles_stop(void);

/* Stops the RNG before its clock changes. Its next use starts it again. */
void random_suspend(void);

/* The MPU denies stores to flash, except while this allows them. */
void protection_allow_flash_writes(int allow);
void protection_start(void);

#endif
