/* The two ways in which the dot-product kernels read a code: one that is held whole (code.c), or
 * one that is made again for each pass (../lazy/code.c). */
#ifndef MEDS_OPT_PASSES_H
#define MEDS_OPT_PASSES_H

#include "primitives.h"

#define combine MEDS_NAME(combine)
#define first_rows MEDS_NAME(first_rows)

/* Writes the sum over j of weights[r][j] * P_j for r < count, `spacing` elements apart. Each is
 * transposed into n rows that are `stride` apart, and padded to MEDS_DEPTH. */
void combine(fq *out, size_t spacing, size_t stride, const matrix_row *weights, size_t count,
             const code *g);

/* Sets row j of `out` to a0 * P_j, without its padding. */
void first_rows(matrix *out, const matrix_row a0, const code *g);

#endif
