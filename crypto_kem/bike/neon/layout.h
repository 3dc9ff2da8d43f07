/* Sizes that the NEON kernels share with their assembly. */
#ifndef BIKE_NEON_LAYOUT_H
#define BIKE_NEON_LAYOUT_H

#include "sizes.h"

#define VECTORS BIKE_CEIL(BIKE_R, 128)
#define HALF_VECTORS BIKE_CEIL(BIKE_HALF_BITS, 128)

/* A window moves by up to REACH units at a time. In strips, a unit is four vectors. */
#define UNIT_BITS 256
#define REACH 3
#define WINDOW_VECTORS (VECTORS + REACH * UNIT_BITS / 64)

#endif
