/* The dot-product kernels on codes that are held whole. */
#ifndef MEDS_OPT_BACKEND_H
#define MEDS_OPT_BACKEND_H

#define MEDS_MAP_ROWS 3
#define MEDS_CODE_LAYOUT 1

#include "work.h"

/* Entry (i, c) of every codeword lies together. Row 0 is the identity, but for its last entry where
 * n > k, and is not stored. */
typedef struct {
    fq below[MEDS_N][MEDS_M - 1][MEDS_DEPTH]; /* [c][i - 1][j] */
    fq corner[MEDS_STRIDE];                   /* entry (0, n - 1) */
} __attribute__((aligned(MEDS_ALIGN))) code;

#endif
