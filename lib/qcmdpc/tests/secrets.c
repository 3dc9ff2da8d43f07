/* The toolbox on secret inputs, for the checkers of `pqcortex ct`. A record with an empty
 * message runs all that is constant time, and any other record some of what is not. */
#include "ct/marks.h"
#include "job.h"
#include "qcmdpc.h"

#define R 1223
#define LONG_R (16 * 512 - 1)
#define W 21

static struct {
    uint8_t seed[QCMDPC_SEED_BYTES], message[2000], digest[QCMDPC_HASH_BYTES];
    uint32_t a[QCMDPC_WORDS(R)], b[QCMDPC_WORDS(R)], list[W];
    uint32_t long_a[QCMDPC_WORDS(LONG_R)], words[QCMDPC_MULTIPLY_WORK_WORDS(LONG_R)];
    uint8_t counters[QCMDPC_COUNTER_BYTES(R)], bytes[QCMDPC_COUNT_WORK_BYTES(R)];
} o;

static void must(qcmdpc_status status) {
    require(status == QCMDPC_OK, "a call failed");
}

static void run_constant_time(qcmdpc_prf *prf) {
    must(qcmdpc_prf_read(o.message, sizeof o.message, prf));
    must(qcmdpc_parallel_hash(o.digest, o.message, sizeof o.message));
    must(qcmdpc_plain(o.a, R, prf));
    must(qcmdpc_odd(o.b, R, prf));
    for (size_t base = 1; base <= 10; base++) {
        must(qcmdpc_multiply(o.a, o.a, o.b, R, QCMDPC_VERTICAL, base, o.words));
        must(qcmdpc_multiply(o.a, o.a, o.b, R, QCMDPC_HORIZONTAL, base, o.words));
    }
    must(qcmdpc_multiply(o.a, o.a, o.b, R, QCMDPC_BIKE_LEAF, 0, o.words));
    for (size_t r = 127; r <= LONG_R;
         r += r < 2047 ? 128 : 512) { /* every size that has code of its own */
        must(qcmdpc_multiply(o.long_a, o.long_a, o.long_a, r, QCMDPC_BIKE_LEAF, 0, o.words));
    }
    must(qcmdpc_apply_wlist(o.b, R, o.list, W));
}

/* Runs functions that are not constant time. Their statuses are ignored, so that every leak that
 * is found lies in the library. */
static void run_leaky(qcmdpc_prf *prf) {
    qcmdpc_weight_list(o.list, W, R, prf);
    qcmdpc_count_upc(o.counters, o.a, &(qcmdpc_block){o.list, W, NULL}, R, QCMDPC_SLICED, o.bytes);
}

int main(void) {
    job_reader job;
    job_record record;
    qcmdpc_prf prf;

    protocol_begin(CLOCK_FAST);
    job_open_with_records(&job, 1);
    while (job_next(&job, &record)) {
        ct_mark_secret(&o, sizeof o);
        qcmdpc_prf_init(&prf, o.seed);
        (record.message_bytes ? run_leaky : run_constant_time)(&prf);
        protocol_end_iteration();
    }
    protocol_end();
    return 0;
}
