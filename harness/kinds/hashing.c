/* pqm4's hashing program: the cycles of each operation, and those spent in hash calls. */
#include "../hashing/timer.h"
#include "../stopwatch.h"

#include "timed.h"

static timing start_time;

HOOK before_operation(void) {
    hash_cycles = 0;
    start_time = stopwatch_start(key_writing_cycles());
}

HOOK after_operation(const char *operation) {
    send_timing(operation, stopwatch_stop(start_time, key_writing_cycles()));
    send_figure(operation, "hash cycles", hash_cycles);
}

int main(void) {
    protocol_begin(CLOCK_BENCHMARK);
    require(hal_has_cycle_counter(),
            "this platform has no cycle counter; benchmarks.py gives hashing's share in emulation");
    measure_each_record();
    protocol_end();
    return 0;
}
