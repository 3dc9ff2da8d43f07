/* The products of key generation. Every element of W is prepared as a scalar once. */
#include "multiply.h"

/* The columns of W that share a pass over the cells: as many as leave their sums in registers. */
#define TOGETHER (SUM_REGISTERS / CELL_PARTS)

void prepare_oil(oil *out, const uint8_t w[OV_W_BYTES]) {
    for (size_t j = 0; j < OV_M; j++) {
        prepare_scalars(out->columns[j], w + j * OV_BYTES(OV_V));
    }
}

/* add_oil_product for the `width` <= TOGETHER columns from j on. */
INLINE void add_columns(cell t[OV_M], const oil *w, size_t first, const keygen_work *work,
                        size_t count, size_t j, size_t width) {
    vector sums[TOGETHER][CELL_PARTS];

    EACH(n, width) {
        EACH(p, CELL_PARTS) {
            sums[n][p] = _mm256_setzero_si256();
        }
    }
    for (size_t l = 0; l < count; l++) {
        vector multipliers[TOGETHER];
        EACH(n, width) {
            multipliers[n] = load_multiplier(&w->columns[j + n][first + l]);
        }
        EACH(p, CELL_PARTS) {
            vector part = work->parts[l][p];
            __asm__("" : "+v"(part)); /* one load serves every column */
            EACH(n, width) {
                sums[n][p] ^= multiply(multipliers[n], part);
            }
        }
    }
    EACH(n, width) {
        add_products(t[j + n], sums[n]);
    }
}

void add_oil_product(cell t[OV_M], const oil *w, size_t first, const uint8_t *cells, size_t count,
                     keygen_work *work) {
    for (size_t l = 0; l < count; l++) {
        EACH(p, CELL_PARTS) {
            work->parts[l][p] = cell_part(cells + l * OV_CELL, p);
        }
    }
    for (size_t j = 0; j + TOGETHER <= OV_M; j += TOGETHER) {
        add_columns(t, w, first, work, count, j, TOGETHER);
    }
    if (OV_M % TOGETHER != 0) {
        add_columns(t, w, first, work, count, OV_M - OV_M % TOGETHER, OV_M % TOGETHER);
    }
}

void fold_row(uint8_t c[OV_C_BYTES], const oil *w, size_t i, const cell t[OV_M],
              keygen_work *work) {
    for (size_t a = 0; a < OV_M; a++) {
        work->columns[a].w = load_multiplier(&w->columns[a][i]);
        EACH(p, CELL_PARTS) {
            work->columns[a].t[p] = cell_part(t[a], p);
        }
    }
    for (size_t a = 0; a < OV_M; a++) {
        const vector w_a = work->columns[a].w;
        vector t_a[CELL_PARTS], x[CELL_PARTS];
        EACH(p, CELL_PARTS) {
            t_a[p] = work->columns[a].t[p];
            x[p] = multiply(w_a, t_a[p]);
        }
        add_products(c, x);
        c += OV_CELL;
        for (size_t b = a + 1; b < OV_M; b++, c += OV_CELL) {
            EACH(p, CELL_PARTS) {
                x[p] = multiply(w_a, work->columns[b].t[p]) ^ multiply(work->columns[b].w, t_a[p]);
            }
            add_products(c, x);
        }
    }
}

/* fold_row above keeps the triangle itself, so there is nothing to convert. */
void finish_fold(uint8_t c[OV_C_BYTES]) {
    (void)c;
}
