/* Powers of two of a symmetric polynomial. Steps are public, and so is every address here. */
#include "kernels.h"
#include "vectors.h"

#define MOST_SQUARINGS 20 /* which cost about as much as gathering the bits */

/* `out` may be a. */
static void square(half *out, const half *a, poly *terms) {
    for (size_t i = 0; i < BODY_VECTORS; i++) {
        const uint8x16_t x = a->v[i];

        terms->v[2 * i] = low_products(x, x);
        terms->v[2 * i + 1] = high_products(x, x);
    }
    terms->v[2 * BODY_VECTORS] = low_products(a->v[BODY_VECTORS], a->v[BODY_VECTORS]);
    reduce_symmetric(out, terms);
}

static uint32_t add_mod(uint32_t a, uint32_t b) {
    return a + b < BIKE_R ? a + b : a + b - BIKE_R;
}

/* The bytes at four offsets of 16 bits, added to `word` from this bit upward. */
INLINE uint64_t gather_four(uint64_t word, unsigned bit, const uint8_t *bytes, uint64_t offsets) {
    UNROLLED for (unsigned i = 0; i < 4; i++) {
        word |= (uint64_t)bytes[offsets >> 16 * i & 0xFFFF] << (bit + 8 * i);
    }
    return word;
}

/* Lane i of plane b stands for bit 8i + b of a word of the result. The vector pipes work out where
 * each bit comes from and pick it from its byte, and the integer pipes fetch the bytes. */
static void gather(half *out, const half *a, uint32_t step, half_work *work) {
    uint16_t (*const from)[16] = (uint16_t (*)[16])work->scratch;
    uint32_t position = 0;

    for (size_t j = 0; j < 128; j++) {
        from[j % 8][j / 8] = (uint16_t)position;
        position = add_mod(position, step);
    }
    const uint16x8_t r = vdupq_n_u16(BIKE_R), back = vdupq_n_u16((uint16_t)(BIKE_R - position));

    for (size_t i = 0; i < HALF_VECTORS; i++) {
        uint8x16_t result = ZEROS;

        for (size_t b = 0; b < 8; b++) {
            uint16x8_t near[2];
            uint64_t words[2];

            UNROLLED for (size_t h = 0; h < 2; h++) {
                const uint16x8_t p = vld1q_u16(from[b] + 8 * h);

                vst1q_u16(from[b] + 8 * h, p - back + (vcltq_u16(p, back) & r));
                near[h] = vminq_u16(p, r - p);
                const uint64x2_t offsets = vreinterpretq_u64_u16(near[h] >> 3);
                words[h] = gather_four(gather_four(0, 0, (const uint8_t *)a, offsets[0]), 32,
                                       (const uint8_t *)a, offsets[1]);
            }
            const uint8x16_t bytes = vcombine_u8(vcreate_u8(words[0]), vcreate_u8(words[1]));
            const uint8x16_t bits = vuzp1q_u8(BYTES(16, near[0]), BYTES(16, near[1])) & 7;

            result = vsriq_n_u8(vshlq_u8(bytes, vreinterpretq_s8_u8(bits ^ 7)), result, 1);
        }
        out->v[i] = result;
    }
    out->v[HALF_VECTORS - 1] &= low_bits(BIKE_HALF_BITS % 128);
}

void half_permute(half *out, const half *a, uint32_t step, half_work *work) {
    unsigned squarings = 1;

    for (uint32_t rest = add_mod(step, step); rest != 1; rest = add_mod(rest, rest)) {
        if (++squarings > MOST_SQUARINGS) {
            gather(out, a, step, work);
            return;
        }
    }
    for (; squarings > 0; squarings--, a = out) {
        square(out, a, &work->product);
    }
}
