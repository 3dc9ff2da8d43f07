/* How a family's test programs report: OK and each test's name, or ERROR and the condition that
 * failed. */
#ifndef HARNESS_CHECK_H
#define HARNESS_CHECK_H

#include <string.h>

#include "hal.h"

/* For a function that returns whether it passed. */
#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            hal_send_str("ERROR " #condition);                                                     \
            return 0;                                                                              \
        }                                                                                          \
    } while (0)

#define RUN(name) (test_##name() ? hal_send_str("OK " #name) : hal_fail("in " #name))

#endif
