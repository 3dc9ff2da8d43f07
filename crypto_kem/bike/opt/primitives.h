/* The loops that the kernels on 32-bit words spend their time in. m4/ has them in assembly.
 *
 * A row is a window, less its first `skip` < 4 words, rotated down by some more bits. Word i of it
 * is the high word of w[skip + i] * m plus the low word of w[skip + i + 1] * m. So the multiplier
 * m = 2^(32 - k) rotates by 1 <= k <= 32 bits, and m = 0 gives a zero row.
 * Everything is secret but counts, levels and steps. */
#ifndef BIKE_OPT_PRIMITIVES_H
#define BIKE_OPT_PRIMITIVES_H

#include "backend.h"

#define advance BIKE_NAME(advance)
#define add_row BIKE_NAME(add_row)
#define count_row BIKE_NAME(count_row)
#define place_ones BIKE_NAME(place_ones)
#define gather_bits BIKE_NAME(gather_bits)

/* Continues the window's first BIKE_WORDS words cyclically, then moves it down by up to REACH
 * units. ROW_UNITS are valid afterwards. */
void advance(window *w, uint32_t units);

/* out += the row. The bits from r upward get those of the next turn. */
void add_row(poly *out, const window *w, uint32_t skip, uint32_t multiplier);

/* Adds the row to the counters. The saved words below `level` <= SAVED are added with it, and the
 * one of that level, if there is one, is overwritten with their carry. */
void count_row(column *columns, const window *w, uint32_t skip, uint32_t multiplier,
               unsigned level);

/* out = the sum of x^(p - first) over the `count` >= 1 entries, as far as out has words. */
void place_ones(poly *out, const uint32_t *list, size_t count, uint32_t first);

/* Bit j of out = the bit of `whole` at r times the fraction first + j * step, which counts in 2^-32
 * and wraps. It fills BIKE_HALF_WORDS words. */
void gather_bits(half *out, const uint32_t whole[BIKE_WORDS], uint32_t first, uint32_t step);

#endif
