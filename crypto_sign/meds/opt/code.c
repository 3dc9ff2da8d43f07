/* Passes over a code that is held whole. */
#include "passes.h"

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

void combine(fq *out, size_t spacing, size_t stride, const matrix_row *weights, size_t count,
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

void first_rows(matrix *out, const matrix_row a0, const code *g) {
    weigh_blocks(out, a0, g->below);
    for (size_t j = 0; j < MEDS_K; j++) {
        out->e[j][j] = (fq)fq_reduce(out->e[j][j] + a0[0]);
        if (MEDS_N > MEDS_K) {
            out->e[j][MEDS_N - 1] = (fq)fq_reduce(out->e[j][MEDS_N - 1] + a0[0] * g->corner[j]);
        }
    }
}
