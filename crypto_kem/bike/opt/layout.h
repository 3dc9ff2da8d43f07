/* Sizes that the kernels on 32-bit words share with their assembly. */
#ifndef BIKE_OPT_LAYOUT_H
#define BIKE_OPT_LAYOUT_H

#include "sizes.h"

/* The assembly takes 4 words of a polynomial, and then 32 at a time. That wastes at most 3. */
#define POLY_WORDS (32 * BIKE_CEIL(BIKE_WORDS - 4, 32) + 4)

/* A window holds a rotation by whole units of 128 bits, and goes on cyclically past bit r. A row
 * starts anywhere in its first unit, so it spans one more than a polynomial. Advancing reads REACH
 * units further. The assembly moves two more, which mean nothing. */
#define UNIT_LOG 7
#define UNIT_WORDS 4
#define REACH 7
#define ROW_UNITS (POLY_WORDS / UNIT_WORDS + 1)
#define WINDOW_WORDS (UNIT_WORDS * (ROW_UNITS + REACH + 2))

/* Counters are bit-sliced, and a column holds 32 of them. Each of the lowest SAVED planes is
 * preceded by a word of the same weight that waits to be added. */
#define PLANES (BIKE_D < 128 ? 7 : 8)
#define SAVED 3
#define COLUMN_WORDS (PLANES + SAVED)

#endif
