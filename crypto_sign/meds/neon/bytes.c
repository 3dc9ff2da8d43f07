/* Between bytes and elements: sampling and packing. */
#include "linear.h"

#define ELEMENT_MASK ((1 << MEDS_BITS) - 1)

_Static_assert(SAMPLE_BLOCK % 8 == 4, "whole vectors, then a quad");

size_t sample_block(fq block[SAMPLE_BLOCK]) {
    const int16x8_t mask = vdupq_n_s16(ELEMENT_MASK);
    const int16x4_t last = vand_s16(vld1_s16(block + SAMPLE_BLOCK - 4), vget_low_s16(mask));
    int16x8_t largest = vcombine_s16(last, last);

    vst1_s16(block + SAMPLE_BLOCK - 4, last);
    UNROLLED for (size_t at = 0; at + 8 <= SAMPLE_BLOCK; at += 8) {
        const int16x8_t candidates = vandq_s16(vld1q_s16(block + at), mask);
        vst1q_s16(block + at, candidates);
        largest = vmaxq_s16(largest, candidates);
    }
    /* That a candidate is discarded says nothing of those that are kept. Most blocks lose none. */
    if (ct_reveal(ct_negative(vmaxvq_s16(largest) - MEDS_Q))) {
        return SAMPLE_BLOCK;
    }
    return discard_candidates(block);
}

/* Each 32-bit lane gets the canonical values of its two elements, side by side in its low bits. */
static inline uint32x4_t join_pairs(int16x8_t elements) {
    /* Read as unsigned, a negative element is larger than itself plus q. */
    const uint16x8_t x = vreinterpretq_u16_s16(elements);
    const uint32x4_t pairs = vreinterpretq_u32_u16(vminq_u16(x, vaddq_u16(x, vdupq_n_u16(MEDS_Q))));
    return vbslq_u32(vdupq_n_u32(ELEMENT_MASK), pairs, vshrq_n_u32(pairs, 16 - MEDS_BITS));
}

#define NONE 255 /* an index for which a table look-up gives zero */

/* Packs eight elements into the first MEDS_BITS bytes of a vector. */
#if MEDS_BITS == 12
static inline uint8x16_t pack_vector(int16x8_t elements) {
    const uint8x16_t order = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, NONE, NONE, NONE, NONE};
    return vqtbl1q_u8(vreinterpretq_u8_u32(join_pairs(elements)), order);
}
#else
static inline uint8x16_t pack_vector(int16x8_t elements) {
    const uint8x16_t low = {0,    1,    2,    3,    4,    5,    NONE, NONE,
                            NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
    const uint8x16_t high = {NONE, NONE, NONE, NONE, NONE, 8,    9,    10,
                             11,   12,   13,   NONE, NONE, NONE, NONE, NONE};
    const int64x2_t shifts = {0, 4}; /* the second 44 bits start in the middle of byte 5 */
    const uint64x2_t pairs = vreinterpretq_u64_u32(join_pairs(elements));
    const uint64x2_t quads = vbslq_u64(vdupq_n_u64((1 << 22) - 1), pairs, vshrq_n_u64(pairs, 10));
    const uint8x16_t bytes = vreinterpretq_u8_u64(vshlq_u64(quads, shifts));
    return vorrq_u8(vqtbl1q_u8(bytes, low), vqtbl1q_u8(bytes, high));
}
#endif

/* Each store writes 16 bytes, of which the first MEDS_BITS count; the next store overwrites the
 * rest. No store reaches an element that has yet to be read. */
void pack_groups(fq *buffer, size_t groups) {
    uint8_t *out = (uint8_t *)buffer;
    for (; groups > 0; groups--, buffer += PACK_GROUP, out += PACK_GROUP_BYTES) {
        const uint8x16_t first = pack_vector(vld1q_s16(buffer));
        const uint8x16_t second = pack_vector(vld1q_s16(buffer + 8));
        vst1q_u8(out, first);
        vst1q_u8(out + MEDS_BITS, second);
    }
}
