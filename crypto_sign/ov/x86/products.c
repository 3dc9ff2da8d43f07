/* Secret scalars times secret cells. */
#include "products.h"

/* The rows that share one load and store of the output. */
#define ROWS_TOGETHER 4

INLINE vector scaled_sum(const uint8_t *out, const scaler *s, const uint8_t *rows, size_t bytes,
                         size_t count) {
    vector sum = load(out);

    EACH(i, count) {
        sum ^= scale(s[i], load(rows + i * bytes));
    }
    return sum;
}

/* out += the sum of s[i] times row i, for `count` <= ROWS_TOGETHER consecutive rows of `bytes`.
 * A row is cut into whole vectors, wherever its cells begin. */
INLINE void add_rows(uint8_t *out, const scalar *s, const uint8_t *rows, size_t bytes,
                     size_t count) {
    const size_t end = bytes - sizeof(vector);
    scaler scalers[ROWS_TOGETHER];

    EACH(i, count) {
        scalers[i] = load_scaler(s + i);
    }
    /* The last vector may overlap the one before, so it is read first and written last. */
    const vector last = scaled_sum(out + end, scalers, rows + end, bytes, count);
    for (size_t at = 0; at < end; at += sizeof(vector)) {
        store(out + at, scaled_sum(out + at, scalers, rows + at, bytes, count));
    }
    store(out + end, last);
}

void scale_add(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s) {
    const scalar prepared = prepare_one(_mm_cvtsi32_si128((int)s));

    add_rows(out, &prepared, x, bytes, 1);
}

void rows_dot(cell out[OV_M], const scalar s[OV_V], const uint8_t *rows) {
    const size_t bytes = OV_M * OV_CELL, whole = OV_V - OV_V % ROWS_TOGETHER;

    for (size_t i = 0; i < whole; i += ROWS_TOGETHER) {
        add_rows((uint8_t *)out, s + i, rows + i * bytes, bytes, ROWS_TOGETHER);
    }
    if (whole < OV_V) {
        add_rows((uint8_t *)out, s + whole, rows + whole * bytes, bytes, OV_V - whole);
    }
}

void prepare_scalars(scalar out[OV_V], const uint8_t packed[OV_BYTES(OV_V)]) {
    prepare_elements(out, packed, OV_V);
}

void cells_dot(cell out, const scalar *s, const uint8_t *cells, size_t stride, size_t count) {
    vector sum[CELL_PARTS];

    sum_products(sum, s, cells, stride, count);
    add_products(out, sum);
}
