#include "job.h"

#include "hal.h"
#include "randombytes_source.h"

#define MAGIC 0x424A5150u
#define VERSION 1
#define HEADER_BYTES 20

static uint32_t take_word(job_reader *job) {
    const uint8_t *bytes = job->next;
    job->next += 4;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void take_record(job_reader *job, job_record *record) {
    if (job->end - job->next < JOB_SEED_BYTES + 4) {
        hal_fail("job: the block ends before its last record");
    }
    record->seed = job->next;
    job->next += JOB_SEED_BYTES;
    record->message_bytes = take_word(job);
    record->message = job->next;
    uint64_t padded = ((uint64_t)record->message_bytes + 3) / 4 * 4;
    if (padded > (size_t)(job->end - job->next)) {
        hal_fail("job: a message runs past the end of the block");
    }
    job->next += padded;
}

/* Record 0 has the seed 0, 1, ..., 47; later ones have their number added to its first bytes. */
static void make_default_record(job_reader *job, job_record *record) {
    for (unsigned i = 0; i < JOB_SEED_BYTES; i++) {
        job->default_seed[i] = (uint8_t)(i + (i < 4 ? job->records_read >> 8 * i : 0));
    }
    *record = (job_record){job->default_seed, (const uint8_t *)"", 0};
}

/* On a board the area may hold anything that an earlier image left there. */
static int is_blank(const uint8_t *area, size_t capacity) {
    if (ON_BOARD) {
        return capacity < 4 || take_word(&(job_reader){.next = area}) != MAGIC;
    }
    return capacity == 0 || (capacity >= 4 && (area[0] | area[1] | area[2] | area[3]) == 0);
}

void job_open(job_reader *job, uint32_t default_iterations) {
    size_t capacity;
    const uint8_t *area = hal_get_job_area(&capacity);
    *job = (job_reader){.iterations = default_iterations, .record_count = MUPQ_ITERATIONS};
    if (is_blank(area, capacity)) {
        return;
    }

    job->next = area;
    if (capacity < HEADER_BYTES || take_word(job) != MAGIC) {
        hal_fail("job: not a job block");
    }
    if (take_word(job) != VERSION) {
        hal_fail("job: unknown version");
    }
    uint32_t total_bytes = take_word(job);
    if (total_bytes < HEADER_BYTES || total_bytes > capacity) {
        hal_fail("job: the stated size is impossible");
    }
    job->end = area + total_bytes;
    job->iterations = take_word(job);
    job->record_count = take_word(job);

    job_reader trial = *job;
    job_record record;
    while (job_next(&trial, &record)) {
    }
    if (trial.next != trial.end) {
        hal_fail("job: bytes follow the last record");
    }
}

void job_open_with_records(job_reader *job, uint32_t default_iterations) {
    job_open(job, default_iterations);
    if (job->record_count == 0) {
        hal_fail("job: no record to run");
    }
}

int job_next(job_reader *job, job_record *record) {
    if (job->records_read == job->record_count) {
        return 0;
    }
    if (job->next == NULL) {
        make_default_record(job, record);
    } else {
        take_record(job, record);
    }
    job->records_read++;
    return 1;
}

void job_seed_randombytes(job_reader *job, const job_record *record) {
    if (ON_BOARD && job->next == NULL) {
        if (hal_has_rng()) {
            hal_random_bytes(job->default_seed, JOB_SEED_BYTES);
        }
        hal_write_str(hal_has_rng() ? "note: seed from the RNG " : "note: no RNG, fixed seed ");
        hal_write_hex(record->seed, JOB_SEED_BYTES);
        hal_send_str("");
    }
    randombytes_seed(record->seed, JOB_SEED_BYTES);
}

const uint8_t *job_end(void) {
    job_reader job;
    job_open(&job, 0);
    return job.end;
}
