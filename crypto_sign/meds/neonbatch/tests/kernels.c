/* The batched kernels alone, for `./benchmarks.py --kernels`. Each call serves eight rounds, and
 * its count of products is eight times that in the family's tests/kernels.c. */
#include "../../../../harness/kernels.h"
#include "../batch.h"
#include "protocol.h"
#include "tests/plain.h"

typedef struct {
    batch rounds;
    tableau t;
    secrecy mode;
} operands;

enum { M = MEDS_M, N = MEDS_N };

/* The scheme has no such step: this shows what lanes would do for the products of Map. */
static void run_product(void *context) {
    tableau *t = &((operands *)context)->t;

    for (size_t i = 0; i < N; i++) {
        memcpy(t->weights, t->e[i], sizeof t->weights);
        lanes_add_rows(t->e[i], ACROSS, vdupq_n_s16(0), t->weights, &t->e[0][RIGHT], N, N);
    }
}

static void run_invert(void *context) {
    operands *o = context;
    batch_invert(&o->rounds, SLOT_B, N, o->mode, &o->t);
}

static void run_solve(void *context) {
    operands *o = context;
    batch_solve(&o->rounds, o->mode, &o->t);
}

static void fill_slot(batch *rounds, slot which, size_t rows) {
    for (size_t lane = 0; lane < LANES; lane++) {
        fill(&rounds->lane[lane][which], rows, N, RANDOM);
    }
}

static void time_eliminations(operands *o, secrecy mode) {
    const uint64_t solve_products = 3 * N * M * M / 2 + 2 * M * M * M + M * M * M / 3 + M * N * N;

    o->mode = mode;
    fill_slot(&o->rounds, SLOT_B, N);
    time_kernel(mode == SECRET ? "8 x invert, secret" : "8 x invert, public", LANES * N * N * N,
                run_invert, o);
    fill_slot(&o->rounds, SLOT_B, M);
    fill_slot(&o->rounds, SLOT_L, M);
    time_kernel(mode == SECRET ? "8 x solve, secret" : "8 x solve, public", LANES * solve_products,
                run_solve, o);
}

int main(void) {
    operands o;

    protocol_begin(CLOCK_BENCHMARK);
    memset(&o, 0, sizeof o);
    time_kernel("8 x product, n x n", LANES * N * N * N, run_product, &o);
    time_eliminations(&o, SECRET);
    time_eliminations(&o, PUBLIC);
    protocol_end();
    return 0;
}
