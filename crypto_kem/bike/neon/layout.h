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

/* A half is a body of 2^k leaves, and a few bits in one more vector. */
#define BODY_VECTORS (HALF_VECTORS - 1)
#define PIECE_BYTES (BODY_VECTORS % 3 == 0 ? 24 : 40)
#define LEAF_VECTORS (PIECE_BYTES / 2)

/* The product in lanes that is straight code, and its spills. */
#define LANE_BYTES (PIECE_BYTES == 24 ? 24 : 20)
#define LANE_STACK 1024

#endif
