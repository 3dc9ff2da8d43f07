/* Arithmetic on pairs: two signed 16-bit coefficients in a word. Each function of the first part
 * is one instruction on a core with Arm's DSP extension.
 *
 * A product by a constant c follows Plantard ("Efficient word size modular arithmetic", 2021), seen
 * as arithmetic on fractions. FRACTION(c) is c / q in units of 2^-32. Multiplying it by x and
 * dropping the whole part leaves (x c mod q) / q, and multiplying that by q gives x c mod q.
 * For |x| <= 2^15 the constant's rounding costs at most q 2^-18 of the result, and keeping 16 bits
 * of the fraction at most q 2^-16. That is below 1/2, so the rounded result is exact. */
#ifndef MLKEM_PAIRS_H
#define MLKEM_PAIRS_H

#include <string.h>

#include "backend.h"

#if defined(__ARM_FEATURE_DSP) && defined(__thumb2__)
#define HAS_DSP
#endif

#define PAIR_INLINE static inline __attribute__((always_inline))
#define BOTH(x) (0x10001u * (x)) /* the pair (x, x), for 0 <= x < 2^16 */
#define FRACTION(c) ((uint32_t)((((uint64_t)(c) << 32) + MLKEM_Q / 2) / MLKEM_Q))
#define ONE_HALF 0x8000u /* in units of 2^-16 */

PAIR_INLINE int32_t low_of(uint32_t pair) {
    return (int16_t)pair;
}

PAIR_INLINE int32_t high_of(uint32_t pair) {
    return (int32_t)pair >> 16;
}

/* (c x) >> 16 for a signed word c, without a product of more than 32 bits. */
PAIR_INLINE uint32_t wide_product(uint32_t c, int32_t x) {
    return (uint32_t)(high_of(c) * x) + (uint32_t)((int32_t)(c & 0xffff) * x >> 16);
}

/* Defines a function of the words a, b and perhaps c, by an instruction and by its meaning. */
#ifdef HAS_DSP
#define COMPUTE(instruction, meaning, ...)                                                         \
    uint32_t result;                                                                               \
    __asm__(instruction : "=r"(result) : __VA_ARGS__);                                             \
    return result
#else
#define COMPUTE(instruction, meaning, ...) return meaning
#endif
#define DEFINE_2(name, instruction, meaning)                                                       \
    PAIR_INLINE uint32_t name(uint32_t a, uint32_t b) {                                            \
        COMPUTE(instruction, meaning, "r"(a), "r"(b));                                             \
    }
#define DEFINE_3(name, instruction, meaning)                                                       \
    PAIR_INLINE uint32_t name(uint32_t a, uint32_t b, uint32_t c) {                                \
        COMPUTE(instruction, meaning, "r"(a), "r"(b), "r"(c));                                     \
    }

DEFINE_2(low_halves, "pkhbt %0, %1, %2, lsl #16", (a & 0xffff) | b << 16)
DEFINE_2(high_halves, "pkhtb %0, %2, %1, asr #16", a >> 16 | (b & 0xffff0000))
DEFINE_2(pair_add, "uadd16 %0, %1, %2", low_halves(a + b, (a >> 16) + (b >> 16)))
DEFINE_2(pair_sub, "usub16 %0, %1, %2", low_halves(a - b, (a >> 16) - (b >> 16)))
DEFINE_2(word_by_low, "smulwb %0, %1, %2", wide_product(a, low_of(b)))
DEFINE_2(word_by_high, "smulwt %0, %1, %2", wide_product(a, high_of(b)))
DEFINE_3(word_by_low_add, "smlawb %0, %1, %2, %3", wide_product(a, low_of(b)) + c)
DEFINE_3(word_by_high_add, "smlawt %0, %1, %2, %3", wide_product(a, high_of(b)) + c)
DEFINE_3(low_by_low_add, "smlabb %0, %1, %2, %3", (uint32_t)(low_of(a) * low_of(b)) + c)
DEFINE_3(high_by_low_add, "smlatb %0, %1, %2, %3", (uint32_t)(high_of(a) * low_of(b)) + c)
DEFINE_2(spread_12, "pkhbt %0, %1, %2, lsl #4", (a & 0xffff) | (b << 4 & 0xffff0000))

/* Four words from any address. A run of loads costs a Cortex-M4 two cycles more than its length,
 * and compilers would scatter them. */
PAIR_INLINE void load_four(uint32_t words[4], const void *from) {
#if defined(HAS_DSP) && defined(__ARM_FEATURE_UNALIGNED)
    __asm__("ldr %0, [%4]\n\tldr %1, [%4, #4]\n\tldr %2, [%4, #8]\n\tldr %3, [%4, #12]"
            : "=&r"(words[0]), "=&r"(words[1]), "=&r"(words[2]), "=r"(words[3])
            : "r"(from), "m"(*(const uint8_t (*)[16])from));
#else
    memcpy(words, from, 16);
#endif
}

/* Pair i of an array that is read in order from 0, in an unrolled loop. */
PAIR_INLINE uint32_t next_pair(uint32_t held[4], const pair_word *pairs, unsigned i) {
    if (i % 4 == 0) {
        load_four(held, pairs + i);
    }
    return held[i % 4];
}

/* The low half of `fraction` is r / q in units of 2^-16. The high half of the result is r. */
PAIR_INLINE uint32_t times_q(uint32_t fraction) {
    return low_by_low_add(fraction, MLKEM_Q, ONE_HALF);
}

/* Any pair times a FRACTION. Both results are within MLKEM_CENTRED. */
PAIR_INLINE uint32_t pair_times(uint32_t pair, uint32_t fraction) {
    return high_halves(times_q(word_by_low(fraction, pair)), times_q(word_by_high(fraction, pair)));
}

/* The high half of the result is x MLKEM_DOT_FACTOR mod q, within MLKEM_DOT_BOUND. The signed word
 * x is within 2^30, where 2^31 - q 2^16 would do: h = x / q mod 2^32 has h q = x + r 2^32, so the
 * high half of h, times q, is r 2^16 with an error of at most |x| / 2^16 + q. */
PAIR_INLINE uint32_t reduce_wide(uint32_t x) {
    return high_by_low_add(x * MLKEM_Q_INVERSE, MLKEM_Q, ONE_HALF);
}

#endif
