/* The primitives that the NEON kernels share. Ranges and secrecy are those of kernels.h. */
#ifndef MEDS_NEON_LINEAR_H
#define MEDS_NEON_LINEAR_H

#include <arm_neon.h>

#include "kernels.h"

#define product_m MEDS_NAME(product_m)
#if MEDS_N == MEDS_M
#define product_n product_m
#else
#define product_n MEDS_NAME(product_n)
#endif
#define mix_words MEDS_NAME(mix_words)
#define product_panel MEDS_NAME(product_panel)
#define column_terms MEDS_NAME(column_terms)
#define transpose MEDS_NAME(transpose)
#define left_inverse MEDS_NAME(left_inverse)
#define left_kernel MEDS_NAME(left_kernel)

/* Unrolls a loop across a row, so that arrays indexed by its counter live in registers. */
#define UNROLLED _Pragma("GCC unroll 16")

/* The core dispatches in order, and one product a cycle. So loads and stores are free between
 * products but not in a run of their own, which is where the compiler would move them. */
static inline void keep_order(void) {
    __asm__ volatile("" : : : "memory");
}

/* For i < rows, sets the row at c + i * c_step to the row at a + i * a_step times b, which has m or
 * n rows, and whose column_terms are `terms`. rows >= 1. c may be a. Rows of a and c need only be
 * aligned to 2, and those of a need no padding. Rows of c are written in order, with theirs. */
typedef void product_function(fq *c, ptrdiff_t c_step, const fq *a, ptrdiff_t a_step, const fq *b,
                              const wide_row *terms, size_t rows);
product_function product_m, product_n;

static inline product_function *product_for(size_t depth) {
    return depth == MEDS_M ? product_m : product_n;
}

/* The same for one panel of a code, with its column terms and the row_term of each row of a. */
void product_panel(fq *c, ptrdiff_t c_step, const fq *a, ptrdiff_t a_step, const fq *panel,
                   const int32_t terms[MEDS_PANEL], size_t rows, const int32_t *row_terms);

/* The parts of a product that depend on one operand alone. Rows of b and entries of a are paired
 * with their neighbours, all but the first of an odd number. A row term is the sum of the pairs'
 * products, and a column term is minus that. */
static inline int32_t row_term(const fq *a, size_t length) {
    int32_t sum = 0;
    for (size_t i = length % 2; i < length; i += 2) {
        sum += a[i] * a[i + 1];
    }
    return sum;
}

void column_terms(wide_row *terms, const fq *b, size_t rows);

/* out = the transpose of the first `rows` rows of in. */
void transpose(matrix *out, const matrix *in, size_t rows);

/* For a rows x columns matrix a, where rows is m or n and columns is rows or rows - 1: whether its
 * columns are independent, which is declassified. If so, t is invertible and t * a = (I over 0).
 * t may be a. work->scratch is left alone. */
int left_inverse(matrix *t, const matrix *a, size_t rows, size_t columns, secrecy mode,
                 linear_work *work);

/* As left_inverse for rows - 1 columns, but sets only the last row of t, which annihilates a. */
int left_kernel(matrix *t, const matrix *a, size_t rows, secrecy mode, linear_work *work);

/* For |x| < 1.6e9, which holds 90 products. round(2^31 / q) is off by less than 1/3, so the rounded
 * quotient is off by less than 1/2 + 1/4. Only its low half matters. */
static inline int16x4_t reduce_quad(int32x4_t x) {
    const int32x4_t quotient = vqrdmulhq_n_s32(x, MEDS_QUAD_BARRETT);
    return vmls_n_s16(vmovn_s32(x), vmovn_s32(quotient), MEDS_Q);
}

/* Sets a whole row, padding included. */
static inline void store_reduced(fq *row, const int32x4_t sums[MEDS_QUADS]) {
    UNROLLED for (size_t i = 0; i < MEDS_VECTORS; i++) {
        const int16x4_t high =
            2 * i + 1 < MEDS_QUADS ? reduce_quad(sums[2 * i + 1]) : vdup_n_s16(0);
        vst1q_s16(row + 8 * i, vcombine_s16(reduce_quad(sums[2 * i]), high));
    }
}

/* out[r] = the sum over j of weights[r][j] * P_j, for r < count. 2 <= count <= MEDS_MAP_ROWS. */
void mix_words(flat_word *out, const matrix_row *weights, size_t count, const code *g);

#endif
