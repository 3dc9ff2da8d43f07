/* The types of the AVX-512 kernels. */
#ifndef OV_AVX512_BACKEND_H
#define OV_AVX512_BACKEND_H

#include "field.h"

#if OV_Q == 256
typedef uint32_t scalar; /* the element in every byte, since a load can repeat a word */
#else
typedef uint64_t scalar; /* the 8 x 8 bit matrix that multiplies both nibbles of a byte by it */
#endif

#define CELL_PARTS ((OV_CELL + 31) / 32)

#include "types.h"

#define OV_ONE_BUCKET
#define OV_BUCKETS 1
#define OV_BUCKET_BYTES OV_CELL

typedef long long long_vector __attribute__((vector_size(64), may_alias)); /* __m512i */

#define COLUMN_VECTORS ((OV_M + 63) / 64) /* of a cell with one element to a byte */

typedef struct {
    long_vector columns[OV_M + 1][COLUMN_VECTORS]; /* the last is the right side */
    uint8_t pivot_rows[OV_M];
} solve_work;

#endif
