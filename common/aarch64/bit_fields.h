/* Moves between NEON lanes and packed fields of `bits` bits, least significant bit first, as FIPS
 * 203 and 204 encode their polynomials. An "octet" is 8 consecutive fields, and a "quad" is 4.
 *
 * A packed string has 256 fields, and no byte outside it is touched. `bits` must be a constant, so
 * that the compiler can fold the index vectors. Timing depends on the position only. */
#ifndef BIT_FIELDS_H
#define BIT_FIELDS_H

#include <arm_neon.h>
#include <stddef.h>
#include <string.h>

#define NEON_INLINE static inline __attribute__((always_inline))
#define PACKED_BYTES(bits) (32 * (size_t)(bits))

NEON_INLINE uint8x16_t byte_numbers(void) {
    return (uint8x16_t){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

/* Bit i of lane i. */
NEON_INLINE uint16x8_t lane_bits(void) {
    return (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128};
}

/* The 16 bytes from `at`, with zeros for any beyond the string's end. */
NEON_INLINE uint8x16_t load_window(const uint8_t *packed, size_t at, unsigned bits) {
    const size_t last = PACKED_BYTES(bits) - 16;

    if (__builtin_expect(at <= last, 1)) {
        return vld1q_u8(packed + at);
    }
    return vqtbl1q_u8(vld1q_u8(packed + last), byte_numbers() + (uint8_t)(at - last));
}

/* The quad that starts at bit `first` of a window. Each field must lie within 4 bytes. */
NEON_INLINE uint32x4_t quad_of(uint8x16_t window, unsigned first, unsigned bits) {
    const uint32x4_t starts = (uint32x4_t){0, 1, 2, 3} * bits + first;
    const uint32x4_t indices = (starts >> 3) * 0x01010101 + 0x03020100;
    const uint32x4_t words = (uint32x4_t)vqtbl1q_u8(window, (uint8x16_t)indices);

    return (bits % 8 == 0 ? words : vshlq_u32(words, -(int32x4_t)(starts & 7))) &
           ((1u << bits) - 1);
}

/* The octet at the start of a window, for bits <= 13. */
NEON_INLINE uint16x8_t octet_of(uint8x16_t window, unsigned bits) {
    if (bits == 11 || bits == 13) { /* some of these fields touch three bytes */
        return vuzp1q_u16((uint16x8_t)quad_of(window, 0, bits),
                          (uint16x8_t)quad_of(window, 4 * bits, bits));
    }
    const uint16x8_t starts = (uint16x8_t){0, 1, 2, 3, 4, 5, 6, 7} * (uint16_t)bits;
    const uint16x8_t indices = (starts >> 3) * 0x0101 + 0x0100;
    const uint16x8_t halves = (uint16x8_t)vqtbl1q_u8(window, (uint8x16_t)indices);

    return vshlq_u16(halves, -(int16x8_t)(starts & 7)) & (uint16_t)((1u << bits) - 1);
}

/* Fields n to n + 7, for a multiple n of 8 and bits <= 13. */
NEON_INLINE uint16x8_t load_octet(const uint8_t *packed, size_t n, unsigned bits) {
    return octet_of(load_window(packed, n / 8 * bits, bits), bits);
}

/* Fields n to n + 3, for a multiple n of 4 and even bits <= 24. */
NEON_INLINE uint32x4_t load_quad(const uint8_t *packed, size_t n, unsigned bits) {
    return quad_of(load_window(packed, n / 4 * (bits / 2), bits), 0, bits);
}

/* Joins each word to its upper neighbour, for words below 2^bits. */
NEON_INLINE uint64x2_t join_words(uint32x4_t words, unsigned bits) {
    const uint64x2_t both = (uint64x2_t)words;

    return vmlal_n_u32(both & UINT32_MAX, vshrn_n_u64(both, 32), 1u << bits);
}

/* Stores two numbers of `width` bits, a multiple of 4, from byte `at`. It may also change the bytes
 * that follow them in the string, so a string is stored in rising order. */
NEON_INLINE void store_halves(uint8_t *packed, size_t at, unsigned bits, uint64x2_t halves,
                              unsigned width) {
    const uint8_t whole = (uint8_t)(width / 8);
    const uint8x16_t byte = byte_numbers(), in_lower = (uint8x16_t)(byte < whole);
    const uint8x16_t upper_indices = byte + (uint8_t)(8 - whole);
    uint8x16_t joined;

    if (width % 8 == 0) {
        joined = vqtbl1q_u8((uint8x16_t)halves, (byte & in_lower) | (upper_indices & ~in_lower));
    } else { /* the two share a byte */
        joined = vqtbl1q_u8((uint8x16_t)(halves << 4), upper_indices | in_lower) |
                 (uint8x16_t)(halves & (uint64x2_t){UINT64_MAX, 0});
    }
    if (__builtin_expect(at + 16 <= PACKED_BYTES(bits), 1)) {
        vst1q_u8(packed + at, joined);
    } else {
        memcpy(packed + at, &joined, width / 4);
    }
}

/* The reverse of load_octet and load_quad, for fields below 2^bits. */
NEON_INLINE void store_octet(uint8_t *packed, size_t n, unsigned bits, uint16x8_t fields) {
    const uint32x4_t both = (uint32x4_t)fields;
    const uint32x4_t words =
        vmlal_n_u16(both & UINT16_MAX, vshrn_n_u32(both, 16), (uint16_t)(1u << bits));

    store_halves(packed, n / 8 * bits, bits, join_words(words, 2 * bits), 4 * bits);
}

NEON_INLINE void store_quad(uint8_t *packed, size_t n, unsigned bits, uint32x4_t fields) {
    store_halves(packed, n / 4 * (bits / 2), bits, join_words(fields, bits), 2 * bits);
}

#endif
