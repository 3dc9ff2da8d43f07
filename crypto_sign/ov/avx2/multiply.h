/* The arithmetic that x86/vectors.h lists, on AVX2. A product is a look-up of nibbles in a register
 * of multiples, by VPSHUFB. That instruction treats each 16-byte "lane" of a vector on its own.
 *
 * In GF(256) a part is 16 bytes of a cell: their low nibbles in lane 0, and their high nibbles in
 * lane 1. A scalar's two tables lie in the same order, so one look-up multiplies a part, and the
 * lanes are added only at the end of a sum. The last part ends where the cell does, and may overlap
 * the one before. In GF(16) part 0 is the low nibbles of the whole cell, and part 1 the high. */
#ifndef OV_AVX2_MULTIPLY_H
#define OV_AVX2_MULTIPLY_H

#include "vectors.h"

#define SUM_REGISTERS (OV_Q == 16 ? 8 : CELL_PARTS == 3 ? 9 : 12)

#define look_up _mm256_shuffle_epi8
#define both_lanes _mm256_broadcastsi128_si256

INLINE vector low_nibbles(vector x) {
    return x & every_byte(0xF);
}

INLINE vector high_nibbles(vector x) {
    return low_nibbles(_mm256_srli_epi16(x, 4));
}

INLINE __m128i add_lanes(vector x) {
    return _mm256_castsi256_si128(x) ^ _mm256_extracti128_si256(x, 1);
}

/* Each element times x, with one element to a byte. */
INLINE vector bytes_times_x(vector a) {
    const vector carries = OV_Q == 256 ? _mm256_cmpgt_epi8(every_byte(0), a)
                                       : _mm256_cmpgt_epi8(a, every_byte(OV_Q / 2 - 1));

    return _mm256_add_epi8(a, a) ^ (carries & every_byte(OV_Q | OV_POLYNOMIAL));
}

/* The same times x^4, in GF(256). A high nibble h overflows as the carry-less product of h and
 * OV_POLYNOMIAL. */
INLINE vector bytes_times_x4(vector a) {
    const __m128i overflow = (__m128i)NIBBLE_TABLE(CARRY);

    return _mm256_slli_epi16(low_nibbles(a), 4) ^ look_up(both_lanes(overflow), high_nibbles(a));
}

/* For each of the eight elements a at the bottom of a lane, the four bytes 0, a, a x and a x + a.
 * Those of elements 4 h to 4 h + 3 go to out[h]. Returns the elements times x^2. */
INLINE vector list_multiples(vector out[2], vector a) {
    const vector ax = bytes_times_x(a);
    const vector first = _mm256_unpacklo_epi8(every_byte(0), a);
    const vector second = _mm256_unpacklo_epi8(ax, ax ^ a);

    out[0] = _mm256_unpacklo_epi16(first, second);
    out[1] = _mm256_unpackhi_epi16(first, second);
    return bytes_times_x(ax);
}

#define LOW_PAIR(nibble) ((nibble) & 3)
#define HIGH_PAIR(nibble) ((nibble) >> 2)

/* A multiple by a nibble is the sum of those by its low and by its high pair of bits. */
INLINE void prepare_eight(scalar out[8], __m128i elements) {
    const vector low_pairs = both_lanes((__m128i)NIBBLE_TABLE(LOW_PAIR));
    const vector high_pairs = both_lanes((__m128i)NIBBLE_TABLE(HIGH_PAIR));
    vector a = both_lanes(elements), low[2], high[2];

    if (OV_Q == 256) {
        a = _mm256_blend_epi32(a, bytes_times_x4(a), 0xF0);
    }
    list_multiples(high, list_multiples(low, a));
    EACH(n, 8) {
        const vector start = every_byte(4 * (n % 4));
        const vector tables =
            look_up(low[n / 4], low_pairs | start) ^ look_up(high[n / 4], high_pairs | start);
        if (OV_Q == 256) {
            store(out + n, tables);
        } else {
            store_half(out + n, _mm256_castsi256_si128(tables));
        }
    }
}

INLINE vector load_multiplier(const scalar *s) {
    return OV_Q == 256 ? load(s) : both_lanes(load_half(s));
}

#define multiply look_up

#if OV_Q == 256

_Static_assert(CELL_PARTS % 2 == 1 || OV_CELL % 32 == 0, "only an unpaired part may overlap");

INLINE vector cell_part(const uint8_t *at, size_t p) {
    const vector x = both_lanes(load_half(at + (p + 1 < CELL_PARTS ? 16 * p : OV_CELL - 16)));

    return low_nibbles(_mm256_srlv_epi64(x, _mm256_setr_epi64x(0, 0, 4, 4)));
}

/* Parts are added in pairs. An unpaired last one is read first, since it may overlap. */
INLINE void add_products(uint8_t *at, const vector x[CELL_PARTS]) {
    const __m128i last = load_half(at + OV_CELL - 16) ^ add_lanes(x[CELL_PARTS - 1]);

    EACH(pair, CELL_PARTS / 2) {
        const vector a = x[2 * pair], b = x[2 * pair + 1];
        const vector sums = _mm256_blend_epi32(a, b, 0xF0) ^ _mm256_permute2x128_si256(a, b, 0x21);
        store(at + 32 * pair, load(at + 32 * pair) ^ sums);
    }
    if (CELL_PARTS % 2 != 0) {
        store_half(at + OV_CELL - 16, last);
    }
}

#else

INLINE vector cell_part(const uint8_t *at, size_t p) {
    return p == 0 ? low_nibbles(load(at)) : high_nibbles(load(at));
}

INLINE void add_products(uint8_t *at, const vector x[CELL_PARTS]) {
    store(at, load(at) ^ x[0] ^ _mm256_slli_epi16(x[1], 4));
}

#endif

/* The products with every low and with every high nibble of a byte, each in both lanes. */
typedef struct {
    vector low, high;
} scaler;

INLINE scaler load_scaler(const scalar *s) {
    const vector last = both_lanes(load_half(s->multiples[OV_BITS / 4 - 1]));

    return (scaler){both_lanes(load_half(s)), OV_Q == 256 ? last : _mm256_slli_epi16(last, 4)};
}

INLINE vector scale(scaler s, vector x) {
    return look_up(s.low, low_nibbles(x)) ^ look_up(s.high, high_nibbles(x));
}

#endif
