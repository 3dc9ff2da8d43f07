/* Vectors of elements on AVX2 and AVX-512, and arithmetic mod q on them. All of it is constant
 * time. */
#ifndef MEDS_X86_VECTOR_H
#define MEDS_X86_VECTOR_H

#include <immintrin.h>

#include "backend.h"

/* Unrolls a loop, so that arrays indexed by its counter live in registers. */
#define UNROLLED _Pragma("GCC unroll 32")

/* ---- Instructions ---- */

#if MEDS_LANES == 32
typedef __m512i native;
#define NATIVE(operation) _mm512_##operation
#else
typedef __m256i native;
#define NATIVE(operation) _mm256_##operation
#endif

/* Lanes hold signed values. Their type is unsigned so that C's +, - and * wrap mod 2^16. */
typedef uint16_t lanes __attribute__((vector_size(2 * MEDS_LANES)));
typedef uint32_t sums __attribute__((vector_size(2 * MEDS_LANES)));
typedef uint16_t strip __attribute__((vector_size(2 * MEDS_STRIP)));

static inline lanes load(const fq *from) {
    lanes x;
    memcpy(&x, from, sizeof x);
    return x;
}

static inline void store(fq *to, lanes x) {
    memcpy(to, &x, sizeof x);
}

static inline lanes splat(int32_t x) {
    return (lanes)NATIVE(set1_epi16)((int16_t)x);
}

/* Two adjacent elements, repeated. */
static inline lanes splat_pair(const fq *from) {
    int32_t pair;
    memcpy(&pair, from, sizeof pair);
    return (lanes)NATIVE(set1_epi32)(pair);
}

/* Each lane's column, in vector v of a row. */
static inline lanes columns_of(size_t v) {
    static const fq index[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return load(index) + (uint16_t)(v * MEDS_LANES);
}

/* As ct_barrier. It also keeps a constant as one multiplication, and not a chain of shifts. */
static inline lanes opaque(lanes x) {
    __asm__("" : "+v"(x));
    return x;
}

/* All ones where x equals y. The barrier keeps the mask out of AVX-512's mask registers, where it
 * could decide what a load reads. */
static inline lanes where_equal(lanes x, lanes y) {
    return opaque((lanes)(x == y));
}

/* floor(x * y / 2^16) */
static inline lanes high_product(lanes x, lanes y) {
    return (lanes)NATIVE(mulhi_epi16)((native)x, (native)y);
}

/* round(x * y / 2^15) */
static inline lanes rounded_product(lanes x, lanes y) {
    return (lanes)NATIVE(mulhrs_epi16)((native)x, (native)y);
}

/* Adds x[2j] * y[2j] + x[2j + 1] * y[2j + 1] to sum j. Assembly fixes the order of the additions
 * and their register, which GCC would otherwise copy or spill. */
static inline sums add_products(sums total, lanes x, lanes y) {
#ifdef __AVX512VNNI__
    __asm__("vpdpwssd %2, %1, %0" : "+v"(total) : "v"(x), "v"(y));
#else
    __asm__("vpaddd %1, %0, %0" : "+x"(total) : "x"(_mm256_madd_epi16((native)x, (native)y)));
#endif
    return total;
}

/* The even lanes of `even`, and the odd lanes of `odd`. */
static inline lanes alternate(sums even, sums odd) {
#if MEDS_LANES == 32
    return (lanes)_mm512_mask_blend_epi16(0xAAAAAAAA, (native)even, (native)odd);
#else
    return (lanes)_mm256_blend_epi16((native)even, (native)odd, 0xAA);
#endif
}

/* A strip of a row in the even lanes, with zeros in the odd ones. */
static inline sums spread(const fq *from) {
#if MEDS_LANES == 32
    return (sums)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
#else
    return (sums)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
#endif
}

/* Gives the even lanes as one strip, and the odd lanes as another. */
static inline void separate(strip *even, strip *odd, lanes x) {
#if MEDS_LANES == 32
    const lanes order = columns_of(0) * 2 + (columns_of(0) >> 4); /* read mod 32 */
    const native sorted = _mm512_permutexvar_epi16((native)order, (native)x);
    *even = (strip)_mm512_castsi512_si256(sorted);
    *odd = (strip)_mm512_extracti64x4_epi64(sorted, 1);
#else
    const __m128i order = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    const native halves = _mm256_shuffle_epi8((native)x, _mm256_set_m128i(order, order));
    const native sorted = _mm256_permute4x64_epi64(halves, _MM_SHUFFLE(3, 1, 2, 0));
    *even = (strip)_mm256_castsi256_si128(sorted);
    *odd = (strip)_mm256_extracti128_si256(sorted, 1);
#endif
}

/* ---- Arithmetic mod q ---- */

static inline lanes times_q(lanes x) {
    return x * opaque(splat(MEDS_Q));
}

/* Barrett reduction of any lanes. floor(2^15 / q) is within 0.071 of 2^15 / q, so the result is
 * below 0.571q in size, and is 0 exactly where q divides x. */
static inline lanes reduce(lanes x) {
    return x - times_q(rounded_product(x, splat(32768 / MEDS_Q)));
}

/* A factor that is ready for Barrett multiplication (Becker, Hwang, Kannwischer, Yang and Yang,
 * "Neon NTT", TCHES 2022). `ratio` is within 0.54 of value * 2^15 / q. */
typedef struct {
    lanes value, ratio;
} multiplier;

static inline multiplier multiplier_of(lanes x) {
    enum { WHOLE = 32768 / MEDS_Q, FRACTION = (32768 % MEDS_Q * 32768 + MEDS_Q / 2) / MEDS_Q };
    const lanes value = reduce(x);
    return (multiplier){value, value * WHOLE + rounded_product(value, splat(FRACTION))};
}

/* x * y, at most q (1/2 + 0.54 |x| / 2^15) in size. That is below 0.6q if |x| < 1.2q. */
static inline lanes times(lanes x, multiplier y) {
    return x * y.value - times_q(rounded_product(x, y.ratio));
}

/* a * x - b * y, with one multiplication fewer than two calls of `times`, and the same result. */
static inline lanes cross(lanes a, multiplier x, lanes b, multiplier y) {
    return a * x.value - b * y.value -
           times_q(rounded_product(a, x.ratio) - rounded_product(b, y.ratio));
}

/* The Montgomery form of x is x * 2^16 mod q ("Modular Multiplication Without Trial Division",
 * Mathematics of Computation 44, 1985). One factor of each product is kept in that form, so that
 * reduce_sums gives the plain result. */
#define MONTGOMERY_ONE (65536 % MEDS_Q)
#define Q_INVERSE (MEDS_Q == 4093 ? 50517 : 59847)
_Static_assert((MEDS_Q * Q_INVERSE) % 65536 == 1, "the inverse of q mod 2^16");

/* Montgomery reduction: sum j of x, times 2^-16, goes to lane 2j, and that of y to lane 2j + 1. A
 * sum s gives at most |s| / 2^16 + q/2 + 1 in size. */
static inline lanes reduce_sums(sums x, sums y) {
    const lanes low = alternate(x, y << 16), high = alternate(x >> 16, y);
    return high - high_product(low * opaque(splat(Q_INVERSE)), splat(MEDS_Q));
}

#endif
