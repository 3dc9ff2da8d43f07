/* The matrix product, as inline code that each caller specialises for its shape. One instruction
 * multiplies two adjacent entries of a row of the left factor by a strip of two paired rows of the
 * right factor. Each sum is reduced once.
 *
 * One factor is in Montgomery form and below 0.6q. If the other is below c * q, then a sum of
 * n <= 45 terms is below 27c q^2, and reduce_sums leaves less than (1.7c + 0.51) q. With c = 1 that
 * is below 2.3q, so it can be a factor of the next product. With c = 2.3, sums stay below 2^30 and
 * their reductions below 2^15. */
#ifndef MEDS_X86_PRODUCT_H
#define MEDS_X86_PRODUCT_H

#include "vector.h"

/* Without optimisation, inlining would only add up the stack frames of all the copies. */
#ifdef __OPTIMIZE__
#define SPECIALISED static inline __attribute__((always_inline))
#else
#define SPECIALISED static inline
#endif

/* A tile is the rows whose sums are in registers at once, and their number is even. Each takes a
 * register for every strip, and one for its entries of the left factor. The rest of AVX2's 16
 * registers, or AVX-512's 32, hold the right factor, a product and constants. */
#ifdef __AVX512VL__
#define TILE_REGISTERS 26
#else
#define TILE_REGISTERS 14
#endif
#define TILE_ROWS (TILE_REGISTERS / (MEDS_STRIPS + 1) / 2 * 2)

typedef enum {
    /* Reduced rows, written in order, of MEDS_STRIPS whole strips each. So they may overlap. */
    AS_ROWS,
    /* The rows of a `paired`, as reduce_sums leaves them. */
    AS_PAIRED,
} product_form;

/* Steps are the distances between rows, in elements. If `depth` is odd, a row of `left` is read
 * one entry further, and that entry may hold any value. */
typedef struct {
    fq *out;
    size_t out_step;
    product_form form;
    const fq *left;
    size_t left_step;
    const paired *right;
    size_t depth;
} product;

/* Reduces and stores the first `rows`, 1 or 2, of two rows of sums. */
SPECIALISED void store_rows(fq *out, size_t step, sums total[2][MEDS_STRIPS], size_t rows) {
    strip row[2][MEDS_STRIPS];

    UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
        separate(&row[0][s], &row[1][s], reduce(reduce_sums(total[0][s], total[1][s])));
    }
    UNROLLED for (size_t i = 0; i < rows; i++) {
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            memcpy(out + i * step + s * MEDS_STRIP, &row[i][s], sizeof(strip));
        }
    }
}

/* Makes the next `rows` rows, and moves p past them. */
SPECIALISED void product_tile(product *p, size_t rows) {
    sums total[TILE_ROWS][MEDS_STRIPS];

    UNROLLED for (size_t i = 0; i < rows + rows % 2; i++) {
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            total[i][s] = (sums){0};
        }
    }
    for (size_t pair = 0; 2 * pair < p->depth; pair++) {
        lanes x[TILE_ROWS];
        UNROLLED for (size_t i = 0; i < rows; i++) {
            x[i] = splat_pair(p->left + i * p->left_step + 2 * pair);
        }
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            /* Without the barrier, GCC loads this again for each row. */
            const lanes y = opaque(load(&p->right->e[pair][s * MEDS_LANES]));
            UNROLLED for (size_t i = 0; i < rows; i++) {
                total[i][s] = add_products(total[i][s], x[i], y);
            }
        }
    }
    UNROLLED for (size_t i = 0; i < rows; i += 2, p->out += 2 * p->out_step) {
        if (p->form == AS_ROWS) {
            store_rows(p->out, p->out_step, total + i, i + 1 < rows ? 2 : 1);
            continue;
        }
        UNROLLED for (size_t s = 0; s < MEDS_STRIPS; s++) {
            store(p->out + s * MEDS_LANES, reduce_sums(total[i][s], total[i + 1][s]));
        }
    }
    p->left += rows * p->left_step;
}

/* out = left * right, for a number of rows that is a constant. */
SPECIALISED void product_fixed(product p, size_t rows) {
    for (size_t tile = 0; tile < rows / TILE_ROWS; tile++) {
        product_tile(&p, TILE_ROWS);
    }
    if (rows % TILE_ROWS > 0) {
        product_tile(&p, rows % TILE_ROWS);
    }
}

/* The same for any number of rows. */
SPECIALISED void product_any(product p, size_t rows) {
    for (; rows >= TILE_ROWS; rows -= TILE_ROWS) {
        product_tile(&p, TILE_ROWS);
    }
    if (TILE_ROWS > 4 && rows >= 4) {
        product_tile(&p, 4);
        rows -= 4;
    }
    for (; rows >= 2; rows -= 2) {
        product_tile(&p, 2);
    }
    if (rows > 0) {
        product_tile(&p, 1);
    }
}

#endif
