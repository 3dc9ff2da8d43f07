/* Sizes that the kernels on 32-bit words share with their assembly. */
#ifndef BIKE_OPT_LAYOUT_H
#define BIKE_OPT_LAYOUT_H

#include "sizes.h"

/* Loops take a polynomial four words at a time. */
#define POLY_WORDS (4 * BIKE_CEIL(BIKE_WORDS, 4))

/* A window holds a rotation by whole words, and goes on cyclically past bit r. A row, which is a
 * rotation by bits, needs one word more than a polynomial. Advancing reads REACH further. The
 * assembly rounds its counts up, and so moves a few meaningless words at the end. */
#define REACH 63
#define ROW_SPAN (POLY_WORDS + 1)
#define WINDOW_WORDS (ROW_SPAN + REACH + 32)

/* Counters are bit-sliced, and a column holds 32 of them. Each of the lowest SAVED planes is
 * preceded by a word of the same weight that waits to be added. */
#define PLANES (BIKE_D < 128 ? 7 : 8)
#define SAVED 3
#define COLUMN_WORDS (PLANES + SAVED)

#endif
