/* Adds the time spent in each public hash call to hash_cycles. The build lists the calls in
 * HASH_FUNCTIONS and has the linker wrap them, so no object needs compiling a second time. */
#include "timer.h"

#include "hal.h"

unsigned long long hash_cycles;

/* Every hash call returns nothing and takes at most eight pointers and integers, each passed in a
 * register or stack slot of its own, so one signature can forward them all. */
#define PARAMETERS                                                                                 \
    uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, uintptr_t g,     \
        uintptr_t h
#define ARGUMENTS a, b, c, d, e, f, g, h
typedef void hash_call(PARAMETERS);

static int timing;

static void time_call(hash_call *call, PARAMETERS) {
    if (timing) {
        call(ARGUMENTS);
        return;
    }
    timing = 1;
    uint64_t start = hal_get_time();
    call(ARGUMENTS);
    hash_cycles += hal_get_time() - start;
    timing = 0;
}

#define TIMED(name)                                                                                \
    hash_call __real_##name;                                                                       \
    void __wrap_##name(PARAMETERS) {                                                               \
        time_call(__real_##name, ARGUMENTS);                                                       \
    }

HASH_FUNCTIONS
