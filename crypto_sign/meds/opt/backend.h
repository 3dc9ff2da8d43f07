/* The types of the dot-product kernels, which `opt` and the Cortex-M4 implementations share. Both
 * operands of a product keep the summed index contiguous, so right-hand factors lie transposed. */
#ifndef MEDS_OPT_BACKEND_H
#define MEDS_OPT_BACKEND_H

#include "layout.h"
#include "matrix.h"

#define MEDS_KERNEL_STACK (112 * sizeof(void *))
#define MEDS_MAP_ROWS 3

/* Entry (i, c) of every codeword lies together. Row 0 is the identity, but for its last entry where
 * n > k, and is not stored. */
typedef struct {
    fq below[MEDS_N][MEDS_M - 1][MEDS_DEPTH]; /* [c][i - 1][j] */
    fq corner[MEDS_STRIDE];                   /* entry (0, n - 1) */
} __attribute__((aligned(MEDS_ALIGN))) code;

typedef struct {
    matrix spare;
    matrix_row functional, picks, sums;
} linear_work;

typedef struct {
    fq transposed[MEDS_MAP_ROWS][MEDS_N][MEDS_DEPTH];
} __attribute__((aligned(MEDS_ALIGN))) map_work;

#endif
