/* NIST's known-answer procedure, for each record of the job. The host compares the output. */
#include "nistdrbg.h"

#include "transcript.h"

int main(void) {
    job_reader reader;
    job_record record;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&reader, 1);
    randombytes_use(nistdrbg_generate);
    while (job_next(&reader, &record)) {
        nistdrbg_init(record.seed);
        send_transcript(send_labelled, record.message, record.message_bytes);
        protocol_end_iteration();
    }
    protocol_end();
    return 0;
}
