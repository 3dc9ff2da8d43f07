/* Solve of the 2024 version. ../opt/solve.c derives the steps, and names E, X, y, r and v_j. Here
 * every product has a row vector on its left, so some of the matrices are transposed. */
#include "linear.h"

#if MEDS_VERSION == MEDS_2024

enum { M = MEDS_M, N = MEDS_N };

/* The places in work->scratch. */
enum { E_TRANSPOSED, XY_TRANSPOSED, SPARE };

/* Sets `count` rows, each to the one before it times b, going up or down from `row`. */
static void write_powers(matrix_row *row, ptrdiff_t direction, size_t count, size_t depth,
                         const paired *b) {
    for (; count > 0; count--, row += direction) {
        times_paired(row + direction, row, 1, depth, b);
    }
}

/* Finds A. Leaves the transposes of E and (X | y) in their places, and (X | y) in work->factor. */
static int find_a(matrix *a, const matrix c[2], secrecy mode, linear_work *work) {
    matrix *const e_t = &work->scratch[E_TRANSPOSED], *const xy_t = &work->scratch[XY_TRANSPOSED];
    matrix *const spare = &work->scratch[SPARE];

    transpose(e_t, &c[1], M);
    if (!left_inverse(e_t, e_t, N, M, mode, work)) {
        return 0;
    }
    transpose(spare, &c[0], M);
    multiply(xy_t, e_t, spare, N, N, work);

    /* y, X y, ..., X^(m-2) y wait in the rows of a. Its last row is orthogonal to them. */
    memcpy(a->e[0], xy_t->e[M], sizeof(matrix_row));
    pair_rows(&work->factor, xy_t, M, 1);
    write_powers(a->e, 1, M - 2, M, &work->factor);
    transpose(spare, a, M - 1);
    if (!left_kernel(&a->e[M - 1], spare, M, mode, work)) {
        return 0;
    }

    /* a_(i+1) * (X | y) is a_i, followed by a zero that serves as padding. */
    transpose(spare, xy_t, N);
    pair_rows(&work->factor, spare, M, 1);
    write_powers(&a->e[M - 1], -1, M - 1, M, &work->factor);
    return 1;
}

int solve(matrix *a, matrix *b_inv, matrix c[2], secrecy mode, linear_work *work) {
    if (!find_a(a, c, mode, work)) {
        return 0;
    }
    multiply(b_inv, a, &c[0], M, M, work);
    pair_rows(&work->factor, &c[1], M, 1);
    times_paired(&b_inv->e[M], &a->e[M - 1], 1, M, &work->factor);
    return 1;
}

int solve_isometry(matrix *a, matrix *b, matrix c[2], secrecy mode, linear_work *work) {
    matrix *const step = &work->scratch[XY_TRANSPOSED], *const v = &c[1];
    matrix_row *const r = &c[0].e[0], *const last = &c[0].e[1];

    if (!find_a(a, c, mode, work)) {
        return 0;
    }
    times_paired(r, &a->e[0], 1, M, &work->factor);
    /* Callers throw away an attempt that fails, so its failing is public. */
    if (!ct_reveal((uint32_t)(*r)[M])) {
        return 0;
    }

    /* r . v_(j+1) = 0 makes the last entry of v_(j+1) a linear function of v_j. With that as the
     * last column of `step`, v_(j+1) = v_j * step. */
    const int32_t scale = -fq_inverse((*r)[M]);
    times_paired(last, r, 1, M, &work->factor);
    for (size_t i = 0; i < N; i++) {
        step->e[i][M] = (fq)fq_mul((*last)[i], scale);
    }
    memset(v->e[0], 0, sizeof(matrix_row));
    v->e[0][M] = 1;
    pair_rows(&work->factor, step, N, 1);
    write_powers(v->e, 1, M, N, &work->factor);

    multiply(&c[0], v, &work->scratch[E_TRANSPOSED], N, N, work);
    transpose(b, &c[0], N);
    return 1;
}

#endif
