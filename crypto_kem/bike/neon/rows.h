/* Sums of rotations, by a walk as ring/walk.h explains it, with the window in strips.
 *
 * A step takes a row, which is the window rotated down by less than a unit, and then moves the
 * window down by whole units. Its bits are:
 *   0-7    the row's bits, below 64; or STEP_IDLE for a row of zeros
 *   8-9    the row's words
 *   14-15  the units to move by
 * Steps and all that they act on are secret. Counts are public, and not zero. */
#ifndef BIKE_NEON_ROWS_H
#define BIKE_NEON_ROWS_H

#include "backend.h"

#define STEP_IDLE 0x80

#define plan_rows BIKE_NAME(plan_rows)
#define open_window BIKE_NAME(open_window)
#define add_rows BIKE_NAME(add_rows)
#define count_rows BIKE_NAME(count_rows)

/* Plans STEPS_FOR(count) steps, with one row for each entry p with first <= p < first + r. It is
 * the rotation by p - first: downward, or upward if `upward` is set. count <= t. */
void plan_rows(row_step *steps, const uint32_t *list, size_t count, uint32_t first, int upward);

void open_window(window *w, const poly *a);

/* sum += the rows. The bits from r upward get those of the next turn. */
void add_rows(window *w, strips *sum, const row_step *steps, size_t count);

/* Adds the rows to `ones` in pairs, and writes each pair's carries to the next of `carries`. A last
 * row with no partner is written there as it is. */
void count_rows(window *w, strips *carries, const row_step *steps, size_t count, strips *ones);

#endif
