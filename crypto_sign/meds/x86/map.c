/* Codes, and Map on them. */
#include "linear.h"
#include "product.h"

enum { K = MEDS_K, M = MEDS_M, N = MEDS_N, WIDTH = MEDS_STRIPS * MEDS_STRIP };

_Static_assert(sizeof(paired) <= sizeof(matrix), "map_prepare leaves b paired");
_Static_assert(WIDTH - N <= MAP_SLACK, "a product writes whole strips");

void code_store(code *g, size_t j, const fq word[MEDS_MN]) {
    const multiplier montgomery = multiplier_of(splat(MONTGOMERY_ONE));
    fq padded[MEDS_MN + WIDTH - N]; /* a row's last strip runs on into the next row */

    if (j == 0) {
        memset(g, 0, sizeof *g);
    }
    memcpy(padded, word, MEDS_MN * sizeof(fq));
    memset(padded + MEDS_MN, 0, (WIDTH - N) * sizeof(fq));
    for (size_t i = 0; i < M; i++) {
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            fq *const to = &g->slice[i].e[j / 2][s * MEDS_LANES];
            const lanes in_row = (lanes)(columns_of(s) < 2 * N);
            const sums entries = spread(padded + i * N + s * MEDS_STRIP) << (j % 2 * 16);
            store(to, load(to) | times((lanes)entries & in_row, montgomery));
        }
    }
}

void code_combine(matrix c[2], const matrix *weights, const code *g, linear_work *work) {
    enum { APART = sizeof(matrix) / sizeof(fq) };

    (void)work;
    memset(c, 0, 2 * sizeof *c);
    for (size_t i = 0; i < M; i++) {
        product_fixed((product){(fq *)c + i * MEDS_STRIDE, APART, AS_ROWS, (const fq *)weights,
                                MEDS_STRIDE, &g->slice[i], K},
                      2);
    }
}

/* Sets row j of `out` to a0 * P_j, for two codewords at a time. A weight with a zero beside it
 * picks one of the two from their paired rows. */
static void first_rows(matrix *out, const matrix_row a0, const code *g) {
    for (size_t j = 0; j < K; j += 2) {
        sums total[2][MEDS_STRIPS];
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            total[0][s] = total[1][s] = (sums){0};
        }
        for (size_t i = 0; i < M; i++) {
            const sums weight = (sums)splat(a0[i]);
            UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
                const lanes both = load(&g->slice[i].e[j / 2][s * MEDS_LANES]);
                total[0][s] = add_products(total[0][s], (lanes)(weight >> 16), both);
                total[1][s] = add_products(total[1][s], (lanes)(weight << 16), both);
            }
        }
        store_rows(out->e[j], MEDS_STRIDE, total, 2);
    }
}

/* Leaves a and b in Montgomery form, and b paired. */
void map_prepare(matrix *l, matrix *a, matrix *b, const code *g, linear_work *work) {
    const multiplier montgomery = multiplier_of(splat(MONTGOMERY_ONE));

    first_rows(l, a->e[0], g);
    pair_rows(&work->factor, b, N, 1);
    times_paired(l->e, l->e, K, N, &work->factor);
    memcpy(b, &work->factor, sizeof work->factor);
    for (size_t i = 0; i < M; i++) {
        matrix_pad_row(l->e[i], K);
        UNROLLED for (size_t at = 0; at < MEDS_STRIDE; at += MEDS_LANES) {
            store(a->e[i] + at, times(load(a->e[i] + at), montgomery));
        }
    }
}

void map_mix(map_work *work, const matrix *weights, size_t first, size_t count, const code *g) {
    for (size_t i = 0; i < M; i++) {
        product_any((product){(fq *)work->mixed + i * WIDTH, M * WIDTH, AS_ROWS,
                              (const fq *)(weights->e + first), MEDS_STRIDE, &g->slice[i], K},
                    count);
    }
}

void map_apply(fq *out, map_work *work, size_t i, const matrix *a, const matrix *b) {
    enum { SKIPPED = K / N }; /* the first k entries are not wanted, and may be a whole row */
    const fq *const word = (const fq *)(work->mixed + i);
    paired *const half = &work->half_mapped;

    product_fixed((product){(fq *)half, WIDTH, AS_PAIRED, word, WIDTH, (const void *)b, N}, M);
    product_fixed((product){out + SKIPPED * N, N, AS_ROWS, (const fq *)(a->e + SKIPPED),
                            MEDS_STRIDE, half, M},
                  M - SKIPPED);
}
