/* The job block, through which the host gives firmware its input. Integers are 32 bits, little
 * endian:
 *
 *   magic "PQJB", version 1, total bytes, iterations, record count
 *   for each record: seed[48], message length, message padded with zeros to 4 bytes
 *
 * With no block, the job has MUPQ_ITERATIONS records with fixed seeds and empty messages. */
#ifndef HARNESS_JOB_H
#define HARNESS_JOB_H

#include <stddef.h>
#include <stdint.h>

#define JOB_SEED_BYTES 48

/* The seed is valid until the next job_next(), the message for the whole run. */
typedef struct {
    const uint8_t *seed;
    const uint8_t *message;
    size_t message_bytes;
} job_record;

typedef struct {
    uint32_t iterations;
    uint32_t record_count;
    /* The rest belongs to the reader. */
    uint32_t records_read;
    const uint8_t *next, *end;
    uint8_t default_seed[JOB_SEED_BYTES];
} job_reader;

/* Checks the whole block, and ends the run with an ERROR line if it is damaged. */
void job_open(job_reader *job, uint32_t default_iterations);

/* Gives the next record and returns 1, or returns 0 after the last. */
int job_next(job_reader *job, job_record *record);

/* As job_open(), for a program that would check nothing if the job had no record. */
void job_open_with_records(job_reader *job, uint32_t default_iterations);

/* Restarts randombytes() from the seed of the record just read. A board that has no block first
 * replaces that seed from its hardware RNG, if it has one, and says which seed it uses. */
void job_seed_randombytes(job_reader *job, const job_record *record);

/* The first byte after the job block, or NULL if there is no block. */
const uint8_t *job_end(void);

#endif
