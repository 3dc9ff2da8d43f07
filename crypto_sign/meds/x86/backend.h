/* Layouts of the x86-64 backend; see kernels.h. */
#ifndef MEDS_X86_BACKEND_H
#define MEDS_X86_BACKEND_H

#include "sizes.h"

/* A lane is the 16 bits of a vector that hold one element. Where a row fits 256 bits, AVX-512 too
 * uses vectors of that size. */
#if defined(__AVX512BW__) && MEDS_N > 16
#define MEDS_LANES 32
#define MEDS_CODE_LAYOUT 4
#else
#define MEDS_LANES 16
#define MEDS_CODE_LAYOUT 3
#endif

/* A stored row is MEDS_VECTORS whole vectors. A product works on strips: a strip is the
 * MEDS_LANES / 2 adjacent columns whose 32-bit sums fill one vector. */
#define MEDS_VECTORS ((MEDS_N + MEDS_LANES - 1) / MEDS_LANES)
#define MEDS_STRIDE (MEDS_VECTORS * MEDS_LANES)
#define MEDS_STRIP (MEDS_LANES / 2)
#define MEDS_STRIPS ((MEDS_N + MEDS_STRIP - 1) / MEDS_STRIP)
#define MEDS_ROWS ((MEDS_N + 7) / 8 * 8) /* transposition moves blocks of 8 x 8 */

/* No kernel needs more alignment than this. The types below start on a cache line for speed. */
#define MEDS_ALIGN 16
#define MEDS_CACHE_ALIGNED __attribute__((aligned(64)))

#define MEDS_KERNEL_STACK 16384 /* enough for an unoptimised build too */

/* The code is streamed through the cache once for each group of this many codewords. */
#define MEDS_MAP_ROWS (MEDS_K <= 16 ? 16 : 12)

#define MEDS_HAS_SOLVE_ISOMETRY 1

#include "matrix.h"

/* The right factor of a product, with its rows interleaved in twos: entry (i, j) is at
 * e[i / 2][2j + i % 2]. The padding is zero, as is the partner of an odd last row. */
typedef struct {
    fq e[(MEDS_N + 1) / 2][MEDS_STRIPS * MEDS_LANES];
} MEDS_CACHE_ALIGNED paired;

/* Row j of slice i is row i of the codeword P_j, in Montgomery form (see vector.h). */
typedef struct {
    paired slice[MEDS_M];
} code;

typedef struct {
    paired factor;
    matrix repairs; /* of the latest elimination */
    matrix scratch[3];
} linear_work;

typedef struct {
    fq mixed[MEDS_MAP_ROWS][MEDS_M][MEDS_STRIPS * MEDS_STRIP];
    paired half_mapped;
} map_work;

#endif
