/* The operations on small matrices that the x86-64 kernels share. Ranges and secrecy are those of
 * kernels.h. */
#ifndef MEDS_X86_LINEAR_H
#define MEDS_X86_LINEAR_H

#include "kernels.h"
#include "vector.h"

#define pair_rows MEDS_NAME(pair_rows)
#define times_paired MEDS_NAME(times_paired)
#define transpose MEDS_NAME(transpose)
#define left_inverse MEDS_NAME(left_inverse)
#define left_kernel MEDS_NAME(left_kernel)

/* out = the Montgomery form of scale * b, for a b of `rows` rows. */
void pair_rows(paired *out, const matrix *b, size_t rows, int32_t scale);

/* c = a * b, where a is rows x depth and may have entries up to 1.2q. c may be a. Results are as
 * `reduce` leaves them, so only 0 stands for zero. */
void times_paired(matrix_row *c, const matrix_row *a, size_t rows, size_t depth, const paired *b);

/* out = the transpose of the first `rows` rows of in. */
void transpose(matrix *out, const matrix *in, size_t rows);

/* For a rows x columns matrix a, where columns is rows or rows - 1: whether its columns are
 * independent, which is declassified. If so, t is invertible and t * a = (I over 0). a is
 * destroyed, and t may be a. work->scratch is left alone. */
int left_inverse(matrix *t, matrix *a, size_t rows, size_t columns, secrecy mode,
                 linear_work *work);

/* As left_inverse for rows - 1 columns, but gives only a non-zero row x with x * a = 0. */
int left_kernel(matrix_row *x, matrix *a, size_t rows, secrecy mode, linear_work *work);

#endif
