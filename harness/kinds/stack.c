/* pqm4's stack program: the peak stack of each operation, for the job's first record. */
#include "measured.h"

HOOK before_operation(void) {
    hal_spraystack();
}

HOOK after_operation(const char *operation) {
    send_figure(operation, "stack usage", hal_checkstack());
}

int main(void) {
    job_reader reader;
    job_record record;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&reader, 1);
    job_next(&reader, &record);
    job_seed_randombytes(&reader, &record);
    measure_operations(32);
    send_stack_verdict();
    protocol_end();
    return 0;
}
