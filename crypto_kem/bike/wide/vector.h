/* The widest vector of the core, and the operations on it that C lacks. The compiler's flags choose
 * among AVX-512, AVX2 and NEON. A word has 64 bits. No operation's time depends on its data.
 *
 *   select_vector(mask, a, b)  a if the mask is all ones, b if it is zero
 *   full_add(&sum, a, b)       adds a and b to the sum, bit by bit, and returns the carries
 *   shift_of(bits, wanted)     prepares a secret shift by bits < 64; `wanted` is all ones or zero
 *   funnel(low, high, shift)   in each word, (2^64 high + low) >> bits, or zero if not wanted
 *   next_words(a, b)           a moved down by one word, with the first word of b moved in
 *   reversed(a)                all bits in the opposite order
 *   look_up(table, indices)    for each index below 16, that byte of the table, which repeats
 *                              every 16 bytes
 */
#ifndef BIKE_WIDE_VECTOR_H
#define BIKE_WIDE_VECTOR_H

#include "gf2x/clmul/limb.h"

#if LIMB_LANES == 4
#define VECTOR_WORDS 8
#elif defined(__x86_64__)
#define VECTOR_WORDS 4
#else
#define VECTOR_WORDS 2
#endif
#define VECTOR_BYTES (8 * VECTOR_WORDS)
#define VECTOR_BITS (64 * VECTOR_WORDS)

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

#define INLINE LIMB_INLINE
#define UNROLLED LIMB_UNROLLED
#define ROLLED _Pragma("GCC unroll 1")

INLINE vector each_word(uint64_t word) {
    return (vector){0} + word;
}

INLINE byte_vector each_byte(uint32_t byte) {
    return (byte_vector){0} + (uint8_t)byte;
}

/* Widens a mask of ct.h. */
INLINE vector each_bit(uint32_t mask) {
    return each_word((uint64_t)(int64_t)(int32_t)mask);
}

/* Byte i is i. */
INLINE byte_vector byte_numbers(void) {
    vector numbers = {0};

    UNROLLED for (size_t i = 0; i < VECTOR_WORDS; i++) {
        numbers[i] = 0x0706050403020100 + 0x0808080808080808 * i;
    }
    return (byte_vector)numbers;
}

#if VECTOR_WORDS == 8

/* VPTERNLOG's constant is the function's value on these three columns of a truth table. */
enum { COLUMN_A = 0xF0, COLUMN_B = 0xCC, COLUMN_C = 0xAA };
#define TERNARY(a, b, c, function)                                                                 \
    (vector) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), (function) & 0xFF)

INLINE vector select_vector(vector mask, vector a, vector b) {
    return TERNARY(b, a, mask, (COLUMN_C & COLUMN_B) | (~COLUMN_C & COLUMN_A));
}

/* Where a and b differ, the carry is the opposite of the new sum. */
INLINE vector full_add(vector *sum, vector a, vector b) {
    *sum = TERNARY(*sum, a, b, COLUMN_A ^ COLUMN_B ^ COLUMN_C);
    return TERNARY(a, b, *sum, (COLUMN_A & COLUMN_B) | ((COLUMN_A ^ COLUMN_B) & ~COLUMN_C));
}

typedef struct {
    vector bits;
    __mmask8 wanted;
} shift;

INLINE shift shift_of(uint32_t bits, uint32_t wanted) {
    return (shift){each_word(bits), (__mmask8)wanted};
}

INLINE vector funnel(vector low, vector high, shift s) {
    return (vector)_mm512_maskz_shrdv_epi64(s.wanted, (__m512i)low, (__m512i)high, (__m512i)s.bits);
}

INLINE vector next_words(vector a, vector b) {
    return (vector)_mm512_alignr_epi64((__m512i)b, (__m512i)a, 1);
}

/* The matrix has ones on its antidiagonal, so it reverses each byte. */
INLINE vector reversed(vector a) {
    const __m512i bytes = _mm512_permutexvar_epi8((__m512i)(63 - byte_numbers()), (__m512i)a);

    return (vector)_mm512_gf2p8affine_epi64_epi8(bytes, (__m512i)each_word(0x8040201008040201), 0);
}

INLINE byte_vector look_up(byte_vector table, byte_vector indices) {
    return (byte_vector)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

#elif VECTOR_WORDS == 4

INLINE vector select_vector(vector mask, vector a, vector b) {
    return (vector)_mm256_blendv_epi8((__m256i)b, (__m256i)a, (__m256i)mask);
}

INLINE vector full_add(vector *sum, vector a, vector b) {
    const vector odd = *sum ^ a, both = *sum & a;

    *sum = odd ^ b;
    return both | (odd & b);
}

/* A shift by 64 bits or more gives zero. */
typedef struct {
    vector down, up;
} shift;

INLINE shift shift_of(uint32_t bits, uint32_t wanted) {
    return (shift){each_word(bits | ~wanted), each_word((64 - bits) | ~wanted)};
}

INLINE vector funnel(vector low, vector high, shift s) {
    return (vector)(_mm256_srlv_epi64((__m256i)low, (__m256i)s.down) |
                    _mm256_sllv_epi64((__m256i)high, (__m256i)s.up));
}

INLINE vector next_words(vector a, vector b) {
    const __m256i words = _mm256_blend_epi32((__m256i)a, (__m256i)b, 0x03);

    return (vector)_mm256_permute4x64_epi64(words, _MM_SHUFFLE(0, 3, 2, 1));
}

INLINE byte_vector look_up(byte_vector table, byte_vector indices) {
    return (byte_vector)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

INLINE vector reversed(vector a) {
    const byte_vector n = byte_numbers() & 15;
    const byte_vector nibbles = (n & 1) << 3 | (n & 2) << 1 | (n & 4) >> 1 | (n & 8) >> 3;
    const byte_vector bytes =
        look_up((byte_vector)__builtin_shufflevector(a, a, 2, 3, 0, 1), 15 - n);

    return (vector)(look_up(nibbles << 4, bytes & 15) | look_up(nibbles, bytes >> 4));
}

#else
#include <arm_neon.h>

/* It chooses bit by bit, which full_add() relies on. */
INLINE vector select_vector(vector mask, vector a, vector b) {
    __asm__("bit %0.16b, %1.16b, %2.16b" : "+w"(b) : "w"(a), "w"(mask));
    return b;
}

INLINE vector full_add(vector *sum, vector a, vector b) {
    const vector odd = *sum ^ a;

    *sum = odd ^ b;
    return select_vector(odd, b, a);
}

/* A negative amount shifts down, and one of 64 bits or more in either direction gives zero. */
typedef struct {
    int64x2_t down, up;
} shift;

INLINE shift shift_of(uint32_t bits, uint32_t wanted) {
    return (shift){vdupq_n_s64(-(int64_t)((bits & wanted) | (64 & ~wanted))),
                   vdupq_n_s64(64 - (bits & wanted))};
}

INLINE vector funnel(vector low, vector high, shift s) {
    return (vector)(vshlq_u64((uint64x2_t)low, s.down) | vshlq_u64((uint64x2_t)high, s.up));
}

INLINE vector next_words(vector a, vector b) {
    return __builtin_shufflevector(a, b, 1, 2);
}

INLINE vector reversed(vector a) {
    const vector words = (vector)vrev64q_u8(vrbitq_u8((uint8x16_t)a));

    return next_words(words, words);
}

INLINE byte_vector look_up(byte_vector table, byte_vector indices) {
    return (byte_vector)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

#endif
#endif
