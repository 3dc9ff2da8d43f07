/* Rejection sampling in eight 16-bit lanes. Which lanes are kept must be public, since it indexes a
 * table. Their values may be secret. */
#ifndef KEEP_LANES_H
#define KEEP_LANES_H

#include "bit_fields.h"

extern const uint8_t pqc_keep_lanes_table[256][16];

/* A tally has a bit for each kept lane in its low byte, and their number in its high byte. */
NEON_INLINE uint16_t tally_below(uint16x8_t candidates, uint16_t limit) {
    return vaddvq_u16(vcltq_u16(candidates, vdupq_n_u16(limit)) & (lane_bits() | 0x100));
}

NEON_INLINE size_t kept_count(uint16_t tally) {
    return tally >> 8;
}

/* Moves the kept lanes to the front. The other lanes of the result mean nothing. */
NEON_INLINE uint16x8_t keep_lanes(uint16x8_t values, uint16_t tally) {
    return (uint16x8_t)vqtbl1q_u8((uint8x16_t)values, vld1q_u8(pqc_keep_lanes_table[tally & 0xff]));
}

#endif
