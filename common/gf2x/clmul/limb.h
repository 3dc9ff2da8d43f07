/* A limb is the widest vector that the core's carry-less multiplier takes. It has LIMB_LANES lanes,
 * each of two 64-bit words, which are called the low and the high word. This header holds all that
 * differs between PCLMULQDQ, VPCLMULQDQ and PMULL. The compiler's flags choose among them. */
#ifndef GF2X_LIMB_H
#define GF2X_LIMB_H

#include <stddef.h>
#include <stdint.h>

#if defined(__VPCLMULQDQ__) && defined(__AVX512F__)
#define LIMB_LANES 4
#else
#define LIMB_LANES 1
#endif
/* On Armv8 a product costs about as much as a sum, so Karatsuba's method gains nothing in a leaf.
 */
#ifdef __aarch64__
#define LIMB_PRODUCT_IS_CHEAP 1
#else
#define LIMB_PRODUCT_IS_CHEAP 0
#endif
#define LIMB_WORDS (2 * LIMB_LANES)
#define LIMB_BYTES (8 * LIMB_WORDS)

/* A limb may overlay words of any type, at any address. It is fastest when aligned to its size.
 * GCC 14 for AArch64 crashes on a limb as an argument if `aligned` comes before `may_alias`. */
typedef uint64_t limb __attribute__((vector_size(LIMB_BYTES), may_alias, aligned(1)));

/* An array of vectors stays in registers only if the loops over it are unrolled and its helpers
 * are inlined. */
#define LIMB_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define LIMB_UNROLLED _Pragma("clang loop unroll(full)")
#else
#define LIMB_UNROLLED _Pragma("GCC unroll 16")
#endif

/* limb_product(a, b, high)   in each lane, the product of the low words, or of the high words
 * limb_swap(a)               in each lane, the two words exchanged
 * limb_square(out, a)        writes the two limbs of a^2
 * limb_lane(a, k)            lane k of the limb at a, in every lane
 * limb_raise(below, a)       a moved up by one word, with the top word of `below` moved in */
#if LIMB_LANES == 4
#include <immintrin.h>

LIMB_INLINE limb limb_product(limb a, limb b, int high) {
    return (limb)(high ? _mm512_clmulepi64_epi128((__m512i)a, (__m512i)b, 0x11)
                       : _mm512_clmulepi64_epi128((__m512i)a, (__m512i)b, 0x00));
}

LIMB_INLINE limb limb_swap(limb a) {
    return __builtin_shufflevector(a, a, 1, 0, 3, 2, 5, 4, 7, 6);
}

LIMB_INLINE void limb_square(limb *out, limb a) {
    const limb dealt = __builtin_shufflevector(a, a, 0, 4, 1, 5, 2, 6, 3, 7);

    out[0] = limb_product(dealt, dealt, 0);
    out[1] = limb_product(dealt, dealt, 1);
}

LIMB_INLINE limb limb_lane(const limb *a, size_t k) {
    return (limb)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i_u *)a + k));
}

LIMB_INLINE limb limb_raise(limb below, limb a) {
    return (limb)_mm512_alignr_epi64((__m512i)a, (__m512i)below, 7);
}

#else
#ifdef __x86_64__
#include <immintrin.h>

LIMB_INLINE limb limb_product(limb a, limb b, int high) {
    return (limb)(high ? _mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11)
                       : _mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00));
}

LIMB_INLINE limb limb_raise(limb below, limb a) {
    return (limb)_mm_alignr_epi8((__m128i)a, (__m128i)below, 8);
}

#else
/* With the intrinsics, GCC 12 moves many of the words through integer registers. */
LIMB_INLINE limb limb_product(limb a, limb b, int high) {
    limb product;

    if (high) {
        __asm__("pmull2 %0.1q, %1.2d, %2.2d" : "=w"(product) : "w"(a), "w"(b));
    } else {
        __asm__("pmull %0.1q, %1.1d, %2.1d" : "=w"(product) : "w"(a), "w"(b));
    }
    return product;
}

LIMB_INLINE limb limb_raise(limb below, limb a) {
    return __builtin_shufflevector(below, a, 1, 2);
}
#endif

LIMB_INLINE limb limb_swap(limb a) {
    return limb_raise(a, a);
}

LIMB_INLINE void limb_square(limb *out, limb a) {
    out[0] = limb_product(a, a, 0);
    out[1] = limb_product(a, a, 1);
}

LIMB_INLINE limb limb_lane(const limb *a, size_t k) {
    return a[k];
}
#endif

#endif
