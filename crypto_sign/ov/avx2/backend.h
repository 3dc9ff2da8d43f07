/* The types of the AVX2 kernels. */
#ifndef OV_AVX2_BACKEND_H
#define OV_AVX2_BACKEND_H

#include "field.h"

/* An element's products with every low nibble of a byte, and in GF(256) with every high one. */
typedef struct {
    _Alignas(4 * OV_BITS) uint8_t multiples[OV_BITS / 4][16];
} scalar;

#define CELL_PARTS (OV_Q == 256 ? (OV_CELL + 15) / 16 : 2)

#include "types.h"

#define OV_BUCKET_BYTES ((OV_CELL + 31) / 32 * 32)
#if OV_Q == 16
#define OV_WASTE_BUCKETS (OV_Q - 1) /* one variable in 16 is zero: too often for a branch */
#define OV_BUCKETS (2 * OV_Q - 3 + OV_WASTE_BUCKETS)
#else
#define OV_BUCKETS (OV_Q - 1)
#endif
#define OV_OWN_CANCEL
#define OV_STATE_ALIGNMENT 64

#define COLUMN_VECTORS ((OV_M + 31) / 32)  /* of a cell with one element to a byte */
#define SOLVE_COLUMNS ((OV_M + 8) / 8 * 8) /* m + 1, rounded up to whole batches of eight */

typedef struct {
    vector columns[SOLVE_COLUMNS][COLUMN_VECTORS];
    uint8_t pivot_rows[OV_M];
} solve_work;

#endif
