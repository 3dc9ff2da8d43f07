/* Field arithmetic on vectors. All is constant time: TBL indexes registers, never memory. */
#ifndef OV_NEON_VECTORS_H
#define OV_NEON_VECTORS_H

#include "kernels.h"
#include "simd.h"

#define IOTA NIBBLE_TABLE(+)

INLINE nibbles split(uint8x16_t x) {
    return (nibbles){x & 0xF, vshrq_n_u8(x, 4)};
}

/* The carry-less product of each pair of bytes, cut to its low 8 bits. */
INLINE uint8x16_t pmul(uint8x16_t a, uint8x16_t b) {
    return (uint8x16_t)vmulq_p8((poly8x16_t)a, (poly8x16_t)b);
}

INLINE uint8x16_t scale(multiples s, nibbles x) {
    return vqtbl1q_u8(s.low, x.low) ^ vqtbl1q_u8(s.high, x.high);
}

/* The unreduced products of a packed vector. In GF(256) each takes 16 bits: `low` has those of
 * bytes 0 to 7, and `high` of bytes 8 to 15. In GF(16) each takes 8 bits: `low` has those of the
 * low nibbles, and `high` of the high nibbles. */
typedef struct {
    uint8x16_t low, high;
} wide;

#if OV_Q == 256

#define HIGH_CARRY(h) ((CARRY(h) << 4 & 0xFF) ^ CARRY(CARRY(h) >> 4)) /* times x^12 */

INLINE wide multiply_wide(uint8x16_t x, uint8x16_t s) {
    const poly8x16_t a = (poly8x16_t)x, b = (poly8x16_t)s;

    return (wide){(uint8x16_t)vmull_p8(vget_low_p8(a), vget_low_p8(b)),
                  (uint8x16_t)vmull_high_p8(a, b)};
}

INLINE uint8x16_t reduce(wide x) {
    const multiples overflow = {NIBBLE_TABLE(CARRY), NIBBLE_TABLE(HIGH_CARRY)};

    return vuzp1q_u8(x.low, x.high) ^ scale(overflow, split(vuzp2q_u8(x.low, x.high)));
}

INLINE multiples tabulate(scalar s) {
    const uint8x16_t carries = NIBBLE_TABLE(CARRY);
    const uint8x16_t low = pmul(IOTA, s) ^ vqtbl1q_u8(carries, pmul(IOTA, s >> 4) >> 4);

    return (multiples){low, low << 4 ^ vqtbl1q_u8(carries, low >> 4)};
}

#else

#define CANCEL(h) ((h) << 4 ^ CARRY(h)) /* a nibble times the modulus */

INLINE uint8x16_t reduce_bytes(uint8x16_t x) {
    return x ^ vqtbl1q_u8(NIBBLE_TABLE(CANCEL), x >> 4);
}

/* s has one element to a byte. */
INLINE wide multiply_wide(uint8x16_t x, uint8x16_t s) {
    const nibbles parts = split(x);

    return (wide){pmul(parts.low, s), pmul(parts.high, s)};
}

INLINE uint8x16_t reduce(wide x) {
    return vsliq_n_u8(reduce_bytes(x.low), reduce_bytes(x.high), 4);
}

INLINE multiples tabulate(scalar s) {
    const uint8x16_t low = reduce_bytes(pmul(IOTA, s));

    return (multiples){low, low << 4};
}

#endif

/* A cell's last vector ends where the cell does, so it may overlap the one before. */
INLINE size_t vector_offset(size_t i) {
    return i + 1 < CELL_VECTORS ? 16 * i : OV_CELL - 16;
}

INLINE void load_cell(uint8x16_t out[CELL_VECTORS], const uint8_t *at) {
    EACH(i, CELL_VECTORS) {
        out[i] = vld1q_u8(at + vector_offset(i));
    }
}

/* Adds x to the cell at `at`. Where two vectors overlap, the earlier one is stored last, and
 * counts. */
INLINE void add_to_cell(uint8_t *at, const uint8x16_t x[CELL_VECTORS]) {
    uint8x16_t old[CELL_VECTORS];

    load_cell(old, at);
    EACH(back, CELL_VECTORS) {
        const size_t i = CELL_VECTORS - 1 - back;
        vst1q_u8(at + vector_offset(i), old[i] ^ x[i]);
    }
}

/* sum += s * x. If the last vector's low eight bytes only repeat the vector before it, their
 * products are skipped. */
INLINE void accumulate(wide sum[CELL_VECTORS], const uint8x16_t x[CELL_VECTORS], scalar s) {
    EACH(i, CELL_VECTORS) {
        const wide product = multiply_wide(x[i], s);
        if (OV_Q == 16 || 16 * i + 8 != OV_CELL) {
            sum[i].low ^= product.low;
        }
        sum[i].high ^= product.high;
    }
}

#ifdef __ARM_FEATURE_SHA3
/* sum += s * x + t * y, where one EOR3 adds both products. */
INLINE void accumulate_two(wide sum[CELL_VECTORS], const uint8x16_t x[CELL_VECTORS], scalar s,
                           const uint8x16_t y[CELL_VECTORS], scalar t) {
    EACH(i, CELL_VECTORS) {
        const wide first = multiply_wide(x[i], s), second = multiply_wide(y[i], t);
        if (OV_Q == 16 || 16 * i + 8 != OV_CELL) {
            sum[i].low = veor3q_u8(sum[i].low, first.low, second.low);
        }
        sum[i].high = veor3q_u8(sum[i].high, first.high, second.high);
    }
}
#endif

INLINE void clear_sum(wide sum[CELL_VECTORS]) {
    EACH(i, CELL_VECTORS) {
        sum[i].low = sum[i].high = vdupq_n_u8(0);
    }
}

INLINE void add_reduced(uint8_t *at, const wide sum[CELL_VECTORS]) {
    uint8x16_t reduced[CELL_VECTORS];

    EACH(i, CELL_VECTORS) {
        reduced[i] = reduce(sum[i]);
    }
    add_to_cell(at, reduced);
}

#endif
