/* The work areas of the dot-product kernels, which `opt` and the Cortex-M4 implementations share.
 * Both operands of a product keep the summed index contiguous, so right-hand factors lie
 * transposed. */
#ifndef MEDS_OPT_WORK_H
#define MEDS_OPT_WORK_H

#include "layout.h"
#include "matrix.h"

#ifdef MEDS_LAZY_CODES
#define MEDS_KERNEL_STACK (448 + 8 * MEDS_N) /* a pass holds a sampler and a few rows */
#else
#define MEDS_KERNEL_STACK (112 * sizeof(void *))
#endif

typedef struct {
    matrix spare;
    matrix_row functional, picks, sums;
} linear_work;

typedef struct {
    fq transposed[MEDS_MAP_ROWS][MEDS_N][MEDS_DEPTH];
} __attribute__((aligned(MEDS_ALIGN))) map_work;

#endif
