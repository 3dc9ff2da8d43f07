/* Rotations by many secret amounts, each starting where the last one ended.
 *
 * A rotation that may go anywhere needs a conditional copy for every bit of the amount. Taken in
 * rising order, all the rotations together go round only once. So a walk whose steps advance by at
 * most `reach` units needs only the copies for that many, and a fixed few idle steps cross the
 * long gaps, wherever they are. */
#ifndef BIKE_WALK_H
#define BIKE_WALK_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

#define plan_walk BIKE_NAME(plan_walk)

/* A gap of g units takes (g - 1) / reach idle steps, and the gaps add up to (r - 1) / unit at most.
 */
#define WALK_STEPS(count, unit_bits, reach) ((count) + ((BIKE_R - 1) / (unit_bits) - 1) / (reach))

/* A step advances by some units. Unless it is idle, its stop is then `bits` into the next unit. */
typedef uint16_t walk_step;
#define STEP_UNITS(step) ((step) & 0xFFu)
#define STEP_BITS(step) ((uint32_t)(step) >> 8 & 0x7F)
#define STEP_STOPS(step) ((uint32_t)(step) >> 15)

/* Plans WALK_STEPS steps that stop once at each entry below r. The entries are secret and below
 * 2^30, and are left sorted. A unit is 2^unit_log <= 128 bits, and reach < 256. */
void plan_walk(walk_step *walk, size_t steps, uint32_t *stops, size_t count, unsigned unit_log,
               uint32_t reach);

#endif
