/* Gauss-Jordan elimination without divisions, since the inverse of a secret pivot would take longer
 * than the rest of its step. Step k, with the pivot p, replaces every other row by
 *
 *   p * row - row[k] * (row k).
 *
 * The same operations on the identity give the inverse, and the two share one matrix: step k clears
 * column k of the input, and is the first to change column k of the identity. Until then that
 * column is zero but for d in row k, where d is the product of the pivots so far. Row k is
 * multiplied by d, so that all finished rows have one scale, which a single inversion removes at
 * the end.
 *
 * A zero pivot is repaired by adding a "donor": the first row below that is not zero in column k.
 * The result is then that for R * a, where row k of the matrix R has a 1 at k and a 1 at the donor.
 * A product with R turns it into the result for a.
 *
 * Entries stay below 1.2q, being the difference of two results of `times`. */
#include "linear.h"

typedef enum { ROWS_BELOW, ALL_ROWS } reach;

typedef struct {
    lanes e[MEDS_VECTORS];
    lanes pivot, donor; /* in every lane; the donor is k if none was needed */
} pivot_row;

/* Reads every row below, whether the pivot is zero or not. */
static inline void repair(pivot_row *row, const matrix *a, size_t k, size_t rows) {
    lanes missing = where_equal(reduce(row->pivot), splat(0));

    for (size_t i = k + 1; i < rows; i++) {
        const lanes entry = reduce(splat(a->e[i][k]));
        const lanes zero = where_equal(entry, splat(0)), chosen = missing & ~zero;
        UNROLLED for (size_t v = 0; v < MEDS_VECTORS; v++) {
            row->e[v] += load(&a->e[i][v * MEDS_LANES]) & chosen;
        }
        row->pivot += entry & chosen;
        row->donor -= missing; /* a mask of all ones is -1 */
        missing &= zero;
    }
}

static inline void clear_column(matrix_row row, size_t k, multiplier pivot,
                                const multiplier subtrahend[MEDS_VECTORS]) {
    const lanes entry = splat(row[k]);

    UNROLLED for (size_t v = 0; v < MEDS_VECTORS; v++) {
        fq *const at = row + v * MEDS_LANES;
        store(at, cross(load(at), pivot, entry, subtrahend[v]));
    }
}

/* Returns d, which is 0 exactly if the columns are dependent, and leaves R in `repairs`. With
 * ROWS_BELOW, only a spare last row of the result is valid. */
static int32_t eliminate(matrix *a, matrix *repairs, size_t rows, size_t columns, reach cleared,
                         secrecy mode) {
    lanes d = splat(1);

    for (size_t k = 0; k < columns; k++) {
        pivot_row row;
        multiplier subtrahend[MEDS_VECTORS];

        UNROLLED for (size_t v = 0; v < MEDS_VECTORS; v++) {
            row.e[v] = load(&a->e[k][v * MEDS_LANES]);
        }
        row.pivot = splat(a->e[k][k]);
        row.donor = splat((int32_t)k);
        if (mode == SECRET || fq_reduce(a->e[k][k]) == 0) {
            repair(&row, a, k, rows);
        }

        const multiplier pivot = multiplier_of(row.pivot), scale = multiplier_of(d);
        UNROLLED for (size_t v = 0; v < MEDS_VECTORS; v++) {
            const lanes at_k = where_equal(columns_of(v), splat((int32_t)k));
            const lanes at_donor = where_equal(columns_of(v), row.donor);
            /* With p + d in column k, a row gets the identity's -row[k] * d there. */
            subtrahend[v] = multiplier_of(row.e[v] + (d & at_k));
            store(&a->e[k][v * MEDS_LANES], times((row.e[v] & ~at_k) | (d & at_k), scale));
            store(&repairs->e[k][v * MEDS_LANES], (at_k | at_donor) & 1);
        }
        for (size_t i = k + 1; i < rows; i++) {
            clear_column(a->e[i], k, pivot, subtrahend);
        }
        for (size_t i = 0; cleared == ALL_ROWS && i < k; i++) {
            clear_column(a->e[i], k, pivot, subtrahend);
        }
        d = times(d, pivot);
    }
    if (columns < rows) { /* the identity's last column has had no step */
        a->e[columns][columns] = (fq)d[0];
        memset(repairs->e[columns], 0, sizeof(matrix_row));
        repairs->e[columns][columns] = 1;
    }
    return (fq)d[0];
}

/* Callers throw away a singular matrix, and the attempt that made it, so its being so is public. */
static int has_full_rank(int32_t d) {
    return ct_reveal((uint32_t)d);
}

int is_invertible(matrix *a, size_t size, secrecy mode, linear_work *work) {
    return has_full_rank(eliminate(a, &work->repairs, size, size, ROWS_BELOW, mode));
}

int left_inverse(matrix *t, matrix *a, size_t rows, size_t columns, secrecy mode,
                 linear_work *work) {
    const int32_t d = eliminate(a, &work->repairs, rows, columns, ALL_ROWS, mode);

    pair_rows(&work->factor, &work->repairs, rows, fq_inverse(d));
    times_paired(t->e, a->e, rows, rows, &work->factor);
    return has_full_rank(d);
}

int invert(matrix *inverse, matrix *a, size_t size, secrecy mode, linear_work *work) {
    return left_inverse(inverse, a, size, size, mode, work);
}

#if MEDS_VERSION == MEDS_2024
int left_kernel(matrix_row *x, matrix *a, size_t rows, secrecy mode, linear_work *work) {
    const int32_t d = eliminate(a, &work->repairs, rows, rows - 1, ROWS_BELOW, mode);

    pair_rows(&work->factor, &work->repairs, rows, 1);
    times_paired(x, &a->e[rows - 1], 1, rows, &work->factor);
    return has_full_rank(d);
}
#endif
