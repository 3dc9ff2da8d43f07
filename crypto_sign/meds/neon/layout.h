/* The dimensions and constants that the C and the assembly of the NEON backend share. */
#ifndef MEDS_NEON_LAYOUT_H
#define MEDS_NEON_LAYOUT_H

#include "sizes.h"

/* Arithmetic on a matrix covers MEDS_WIDTH columns, in quads of four. The last of them is always
 * padding, which product.S.py relies on. Rows are whole vectors, and matrices whole 8 x 8 blocks.
 */
#define MEDS_QUADS (MEDS_N / 4 + 1)
#define MEDS_WIDTH (4 * MEDS_QUADS)
#define MEDS_VECTORS (MEDS_N / 8 + 1)
#define MEDS_STRIDE (8 * MEDS_VECTORS)
#define MEDS_ROWS MEDS_STRIDE
#define MEDS_ALIGN 16

/* A code's tail is cut into panels of this many columns, with no regard to the codewords' rows. */
#define MEDS_PANEL 64
#define MEDS_PANELS ((MEDS_TAIL + MEDS_PANEL - 1) / MEDS_PANEL)

/* A row of a code has room for its first k entries, then its panels. The room is an odd number of
 * cache lines. So panels are aligned, and the rows of one spread over the sets of the cache. */
#define MEDS_CODE_HEAD (32 + 64 * (MEDS_K / 33))
#define MEDS_CODE_STRIDE (MEDS_CODE_HEAD + MEDS_PANELS * MEDS_PANEL)

/* round(2^31 / q) */
#define MEDS_QUAD_BARRETT ((0x80000000 + MEDS_Q / 2) / MEDS_Q)

#endif
