/* The kernels that read an expanded code. */
#include "primitives.h"

void code_store(code *g, size_t j, const fq word[MEDS_MN]) {
    if (j == 0) {
        memset(g, 0, sizeof *g);
    }
    for (size_t c = 0; c < MEDS_N; c++) {
        for (size_t i = 1; i < MEDS_M; i++) {
            g->below[c][i - 1][j] = word[i * MEDS_N + c];
        }
    }
    g->corner[j] = word[MEDS_N - 1];
}

/* Writes `count` sums of codewords, `spacing` elements apart, each transposed into n rows of
 * `stride`. */
static void combine(fq *out, size_t spacing, size_t stride, const matrix_row *weights, size_t count,
                    const code *g) {
    const product_shape shape = {count, MEDS_M - 1, MEDS_N, spacing, stride};

    product_m(out + 1, weights, (const fq *)g->below, &shape);
    if (MEDS_N > MEDS_K) {
        dots(out + MEDS_K * stride, spacing, (const fq *)weights, count, g->corner, MEDS_DEPTH / 2);
    }
    for (size_t r = 0; r < count; r++, out += spacing) {
        for (size_t c = 0; c < MEDS_N; c++) {
            if (c < MEDS_K) {
                out[c * stride] = weights[r][c];
            }
            if (MEDS_DEPTH > MEDS_M) {
                out[c * stride + MEDS_M] = 0;
            }
        }
    }
}

void code_combine(matrix c[2], const matrix *weights, const code *g, linear_work *work) {
    (void)work;
    combine((fq *)c, sizeof(matrix) / sizeof(fq), MEDS_STRIDE, weights->e, 2, g);
    transpose_in_place(&c[0], MEDS_N, MEDS_M);
    transpose_in_place(&c[1], MEDS_N, MEDS_M);
}

void map_mix(map_work *work, const matrix *weights, size_t first, size_t count, const code *g) {
    combine((fq *)work->transposed, MEDS_N * MEDS_DEPTH, MEDS_DEPTH, weights->e + first, count, g);
}

/* Row j of `out` is a_0 * P_j. */
static void first_rows(matrix *out, const fq a0[MEDS_M], const code *g) {
    for (size_t c = 0; c < MEDS_N; c++) {
        for (size_t j = 0; j < MEDS_K; j++) {
            int32_t sum = a0[0] * (c < MEDS_K ? c == j : g->corner[j]);
#pragma GCC unroll 48
            for (size_t i = 1; i < MEDS_M; i++) {
                sum += a0[i] * g->below[c][i - 1][j];
            }
            out->e[j][c] = (fq)fq_reduce(sum);
        }
    }
}

void map_prepare(matrix *l, matrix *a, matrix *b, const code *g, linear_work *work) {
    static const product_shape shape = {MEDS_K, MEDS_K, 1, MEDS_STRIDE, 0};

    (void)work;
    first_rows(l, a->e[0], g);
    for (size_t j = 0; j < MEDS_K; j++) {
        matrix_pad_row(l->e[j], MEDS_N);
    }
    transpose_in_place(b, MEDS_N, MEDS_N);
    product_n((fq *)l->e, l->e, (const fq *)b->e, &shape);
    for (size_t j = 0; j < MEDS_K; j++) {
        matrix_pad_row(l->e[j], MEDS_K);
    }
}
