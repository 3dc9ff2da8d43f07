#define _GNU_SOURCE
#include "turn.h"

#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "host/ticks.h"
#include "job.h"
#include "protocol.h"
#include "randombytes_source.h"

#define MAX_CALLS 4096
#define TRIALS 64
#define CALIBRATION_NANOSECONDS 1000000
/* A shorter call often runs undisturbed, and system calls beside it would only cool its caches. */
#define LONG_CALL_NANOSECONDS 200000

static turn_order order;
static double ticks_per_nanosecond;
/* The job's seed, and then the number of the call that is being repeated. */
static uint8_t seed[JOB_SEED_BYTES + 1];

static uint64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    require(clock_gettime(clock, &now) == 0, "cannot read the system's clock");
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

typedef struct {
    uint64_t ticks, nanoseconds;
} moment;

/* Both clocks at once: of many readings, the one that was least drawn out. */
static moment read_both_clocks(void) {
    moment best = {0};
    uint64_t shortest = UINT64_MAX;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t before = host_ticks(), time = nanoseconds(CLOCK_MONOTONIC_RAW);
        uint64_t length = host_ticks() - before;
        if (length < shortest) {
            shortest = length;
            best = (moment){before + length / 2, time};
        }
    }
    return best;
}

static double measure_rate(void) {
    moment start = read_both_clocks(), end;
    do {
        end = read_both_clocks();
    } while (end.nanoseconds - start.nanoseconds < CALIBRATION_NANOSECONDS);
    return (double)(end.ticks - start.ticks) / (double)(end.nanoseconds - start.nanoseconds);
}

turn_order turn_open(void) {
    job_reader reader;
    job_record record;
    cpu_set_t cpus;

    job_open_with_records(&reader, 1);
    job_next(&reader, &record);
    require(record.message_bytes == sizeof order, "job: its message is no order for a turn");
    memcpy(&order, record.message, sizeof order);
    memcpy(seed, record.seed, JOB_SEED_BYTES);
    randombytes_seed(seed, JOB_SEED_BYTES);

    CPU_ZERO(&cpus);
    CPU_SET(order.cpu, &cpus);
    require(sched_setaffinity(0, sizeof cpus, &cpus) == 0, "cannot pin the run to its CPU");
    if (ticks_per_nanosecond == 0) {
        ticks_per_nanosecond = measure_rate();
    }
    return order;
}

/* The least step between two readings: the cost of a reading, or the counter's grain. */
static uint64_t resolution(void) {
    uint64_t least = UINT64_MAX;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t start = host_ticks(), step;
        while ((step = host_ticks() - start) == 0) {
        }
        least = step < least ? step : least;
    }
    return least;
}

static uint64_t ticks_of(const repeated_call *call) {
    uint64_t start = host_ticks();
    call->run(call->context);
    return host_ticks() - start;
}

/* How long this thread has waited while others had its CPU; 0 if Linux keeps no such account. */
static uint64_t nanoseconds_queued(void) {
    char text[96] = {0};
    unsigned long long queued = 0;
    int file = open("/proc/thread-self/schedstat", O_RDONLY);
    if (file >= 0) {
        require(read(file, text, sizeof text - 1) > 0 && sscanf(text, "%*u %llu", &queued) == 1,
                "cannot read the scheduler's statistics");
        close(file);
    }
    return queued;
}

/* Leaves out the time for which Linux lent the CPU to other programs. The process's CPU time is
 * only a lower bound, for code with several threads: in a virtual machine it can be far too low. */
static uint64_t own_ticks_of(const repeated_call *call) {
    uint64_t start = host_ticks();
    uint64_t queued = nanoseconds_queued(), running = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    uint64_t ticks = ticks_of(call);
    running = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - running;
    queued = nanoseconds_queued() - queued;
    double own = (double)(host_ticks() - start) - (double)queued * ticks_per_nanosecond;

    return (uint64_t)fmin((double)ticks, fmax(own, (double)running * ticks_per_nanosecond));
}

static void prepare(const repeated_call *call) {
    randombytes_seed(seed, sizeof seed);
    if (call->prepare != NULL) {
        call->prepare(call->context);
    }
}

static int ascending(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void turn_repeat(const repeated_call *call) {
    static uint64_t ticks[MAX_CALLS];
    size_t calls = 0;
    int varied = 0;

    prepare(call);
    uint64_t warming = nanoseconds(CLOCK_MONOTONIC_RAW);
    call->run(call->context);
    uint64_t took = nanoseconds(CLOCK_MONOTONIC_RAW) - warming;
    uint64_t first_digest = call->judge(call->context);

    uint64_t start = nanoseconds(CLOCK_MONOTONIC_RAW), elapsed;
    do {
        prepare(call);
        uint64_t before = nanoseconds(CLOCK_MONOTONIC_RAW);
        ticks[calls++] = took < LONG_CALL_NANOSECONDS ? ticks_of(call) : own_ticks_of(call);
        uint64_t after = nanoseconds(CLOCK_MONOTONIC_RAW);
        took = after - before < took ? after - before : took;
        varied |= call->judge(call->context) != first_digest;
        elapsed = nanoseconds(CLOCK_MONOTONIC_RAW) - start;
    } while (calls < MAX_CALLS && elapsed < order.slice_microseconds * UINT64_C(1000));
    seed[JOB_SEED_BYTES]++;

    qsort(ticks, calls, sizeof *ticks, ascending);
    hal_send_str("timed:");
    hal_send_str(call->name);
    hal_send_str(HOST_COUNTER);
    send_unsignedll("ticks per second:", (uint64_t)(1e9 * ticks_per_nanosecond));
    send_unsignedll("resolution:", resolution());
    send_unsignedll("calls:", calls);
    send_unsignedll("least:", ticks[0]);
    send_unsignedll("median:", ticks[calls / 2]);
    send_unsignedll("varied:", (unsigned)varied);
}

uint64_t turn_digest(uint64_t digest, const void *bytes, size_t count) {
    for (size_t at = 0; at < count; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, count - at < 8 ? count - at : 8);
        /* Both steps are bijections, so a change in one word always shows. */
        digest = (digest ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        digest ^= digest >> 32;
    }
    return digest;
}
