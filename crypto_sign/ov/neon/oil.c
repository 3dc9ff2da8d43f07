/* The products of key generation. */
#include "vectors.h"

/* The columns of W that share a pass over the cells: as many as leave their sums in registers. */
#define TOGETHER (CELL_VECTORS == 2 ? 4 : CELL_VECTORS == 3 ? 2 : 1)

void prepare_oil(oil *out, const uint8_t w[OV_W_BYTES]) {
    for (size_t j = 0; j < OV_M; j++) {
        for (size_t i = 0; i < OV_V; i++) {
            out->rows[i][j] = (uint8_t)get_element(w, j * OV_V + i);
        }
    }
}

/* add_oil_product for the `width` <= TOGETHER columns from j on. */
INLINE void add_columns(cell t[OV_M], const oil *w, size_t first, const uint8_t *cells,
                        size_t count, size_t j, size_t width) {
    wide sums[TOGETHER][CELL_VECTORS];

    EACH(n, width) {
        clear_sum(sums[n]);
    }
#ifdef __ARM_FEATURE_SHA3
    for (; count >= 2; count -= 2, first += 2, cells += 2 * OV_CELL) {
        uint8x16_t x[CELL_VECTORS], y[CELL_VECTORS];
        load_cell(x, cells);
        load_cell(y, cells + OV_CELL);
        EACH(n, width) {
            accumulate_two(sums[n], x, vld1q_dup_u8(&w->rows[first][j + n]), y,
                           vld1q_dup_u8(&w->rows[first + 1][j + n]));
        }
    }
#endif
    for (size_t l = 0; l < count; l++) {
        uint8x16_t x[CELL_VECTORS];
        load_cell(x, cells + l * OV_CELL);
        EACH(n, width) {
            accumulate(sums[n], x, vld1q_dup_u8(&w->rows[first + l][j + n]));
        }
    }
    EACH(n, width) {
        add_reduced(t[j + n], sums[n]);
    }
}

void add_oil_product(cell t[OV_M], const oil *w, size_t first, const uint8_t *cells, size_t count,
                     keygen_work *work) {
    (void)work;
    for (size_t j = 0; j + TOGETHER <= OV_M; j += TOGETHER) {
        add_columns(t, w, first, cells, count, j, TOGETHER);
    }
    if (OV_M % TOGETHER != 0) {
        add_columns(t, w, first, cells, count, OV_M - OV_M % TOGETHER, OV_M % TOGETHER);
    }
}

/* Every scalar and every cell recurs m times, so the tables and their indices are made once. */
void fold_row(uint8_t c[OV_C_BYTES], const oil *w, size_t i, const cell t[OV_M],
              keygen_work *work) {
    uint8x16_t x[CELL_VECTORS];

    for (size_t a = 0; a < OV_M; a++) {
        work->columns[a].w = tabulate(vld1q_dup_u8(&w->rows[i][a]));
        load_cell(x, t[a]);
        EACH(n, CELL_VECTORS) {
            work->columns[a].t[n] = split(x[n]);
        }
    }
    for (size_t a = 0; a < OV_M; a++) {
        const multiples w_a = work->columns[a].w;
        nibbles t_a[CELL_VECTORS];
        EACH(n, CELL_VECTORS) {
            t_a[n] = work->columns[a].t[n];
            x[n] = scale(w_a, t_a[n]);
        }
        add_to_cell(c, x);
        c += OV_CELL;
        for (size_t b = a + 1; b < OV_M; b++, c += OV_CELL) {
            EACH(n, CELL_VECTORS) {
                x[n] = scale(w_a, work->columns[b].t[n]) ^ scale(work->columns[b].w, t_a[n]);
            }
            add_to_cell(c, x);
        }
    }
}

/* fold_row above keeps the triangle itself, so there is nothing to convert. */
void finish_fold(uint8_t c[OV_C_BYTES]) {
    (void)c;
}
