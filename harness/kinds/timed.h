/* A whole run of pqm4's timed kinds, speed and hashing. */
#ifndef HARNESS_KINDS_TIMED_H
#define HARNESS_KINDS_TIMED_H

#include "measured.h"

/* One iteration for each record. A signature's message has 59 bytes. */
static inline void measure_each_record(void) {
    job_reader reader;
    job_record record;

    job_open_with_records(&reader, 1);
    while (job_next(&reader, &record)) {
        job_seed_randombytes(&reader, &record);
        measure_operations(59);
        send_timed_verdict();
        protocol_end_iteration();
    }
}

#endif
