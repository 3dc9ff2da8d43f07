/* Solve and inversion for eight rounds at once. Ranges, padding, secrecy and stack are as in
 * kernels.h, but these kernels declassify nothing: a lane that fails carries on, with matrices that
 * are well formed and meaningless, and disturbs no other lane. */
#ifndef MEDS_NEONBATCH_BATCH_H
#define MEDS_NEONBATCH_BATCH_H

#include "lanes.h"

#define batch_solve MEDS_NAME(batch_solve)
#define batch_invert MEDS_NAME(batch_invert)

/* As solve, on C0 and C1 in SLOT_B and SLOT_L. Leaves A in SLOT_A and Binv in SLOT_B. Returns the
 * lanes in which both eliminations had full rank. */
lane_mask batch_solve(batch *rounds, secrecy mode, tableau *t);

/* Inverts the size x size matrices of a slot in place; size is m or n. Returns the lanes in which
 * that was possible. */
lane_mask batch_invert(batch *rounds, slot which, size_t size, secrecy mode, tableau *t);

#endif
