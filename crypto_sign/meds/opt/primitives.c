#include "primitives.h"

static inline fq dot(const fq *x, const fq *y, size_t length) {
    int32_t sum = 0;

    for (size_t i = 0; i < length; i++) {
        sum += x[i] * y[i];
    }
    return (fq)fq_reduce(sum);
}

static inline void product(fq *out, const matrix_row *x, const fq *y, const product_shape *shape,
                           size_t length) {
    for (size_t i = 0; i < shape->rows; i++) {
        matrix_row row;
        const fq *other = y;

        memcpy(row, x[i], sizeof row);
        for (size_t run = 0; run < shape->runs; run++) {
            fq *to = out + i * shape->row_stride + run * shape->run_stride;
            for (size_t j = 0; j < shape->count; j++, other += length) {
                to[j] = dot(row, other, length);
            }
        }
    }
}

void product_n(fq *out, const matrix_row *x, const fq *y, const product_shape *shape) {
    product(out, x, y, shape, MEDS_STRIDE);
}

#if MEDS_DEPTH != MEDS_STRIDE
void product_m(fq *out, const matrix_row *x, const fq *y, const product_shape *shape) {
    product(out, x, y, shape, MEDS_DEPTH);
}
#endif

void dots(fq *out, size_t out_stride, const fq *rows, size_t count, const fq *vector,
          size_t pairs) {
    for (size_t i = 0; i < count; i++) {
        out[i * out_stride] = dot(rows + i * MEDS_STRIDE, vector, 2 * pairs);
    }
}

void weigh_blocks(matrix *out, const fq weights[MEDS_DEPTH],
                  const fq blocks[MEDS_N][MEDS_M - 1][MEDS_DEPTH]) {
    for (size_t c = 0; c < MEDS_N; c++) {
        for (size_t j = 0; j < MEDS_DEPTH; j++) {
            int32_t sum = 0;
            for (size_t i = 1; i < MEDS_M; i++) {
                sum += weights[i] * blocks[c][i - 1][j];
            }
            out->e[j][c] = (fq)fq_reduce(sum);
        }
    }
}
