/* The type `lanes` is the widest register that the compiler may use, and has LANES_BYTES bytes.
 * C's operators act on each of its 32-bit lanes, of which the Cortex-M4 has one. No result
 * depends on the width. */
#ifndef QCMDPC_LANES_H
#define QCMDPC_LANES_H

#include <string.h>

#include "inner.h"

#if defined(__AVX512BW__)
#define LANES_BYTES 64
#define X86(name) _mm512_##name
#define X86_TYPE __m512i
#elif defined(__AVX2__)
#define LANES_BYTES 32
#define X86(name) _mm256_##name
#define X86_TYPE __m256i
#elif defined(__SSE2__)
#define LANES_BYTES 16
#define X86(name) _mm_##name
#define X86_TYPE __m128i
#elif defined(__aarch64__)
#define LANES_BYTES 16
#include <arm_neon.h>
#else
#define LANES_BYTES 4
#endif

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(X86)
#include <emmintrin.h>
#endif

#if LANES_BYTES == 4
typedef uint32_t lanes;
#else
typedef uint32_t lanes __attribute__((vector_size(LANES_BYTES)));
#endif

#define EACH_BYTE 0x01010101u

#if LANES_BYTES == 64
/* Any function of three bits, by its truth table: bit 4a + 2b + c of the table is the result. */
#define TERNARY(a, b, c, table)                                                                    \
    _mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), table)
#define PARITY 0x96
#define MAJORITY 0xe8
#define CHOICE 0xca /* a ? b : c */
#endif

INLINED lanes lanes_load(const void *from) {
    lanes x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINED void lanes_store(void *to, lanes x) {
    memcpy(to, &x, sizeof x);
}

INLINED lanes lanes_of(uint32_t word) {
    return (lanes){0} + word;
}

INLINED lanes lanes_of_byte(const uint8_t *byte) {
#if defined(X86)
    return (lanes)X86(set1_epi8)((char)*byte);
#elif defined(__aarch64__)
    return (lanes)vld1q_dup_u8(byte);
#else
    return *byte * EACH_BYTE;
#endif
}

INLINED int lanes_are_zero(lanes x) {
#if LANES_BYTES == 64
    return !_mm512_test_epi32_mask((__m512i)x, (__m512i)x);
#elif defined(X86)
    return (uint32_t)X86(movemask_epi8)((X86_TYPE)(x == 0)) == UINT32_MAX >> (32 - LANES_BYTES);
#elif defined(__aarch64__)
    return !vmaxvq_u32((uint32x4_t)x);
#else
    return !x;
#endif
}

/* The maximum of a and b, byte by byte. */
INLINED lanes lanes_max(lanes a, lanes b) {
#if defined(X86)
    return (lanes)X86(max_epu8)((X86_TYPE)a, (X86_TYPE)b);
#elif defined(__aarch64__)
    return (lanes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
#elif defined(__ARM_FEATURE_SIMD32)
    lanes excess;
    __asm__("uqsub8 %0, %1, %2" : "=r"(excess) : "r"(b), "r"(a));
    return a + excess;
#else
    lanes larger = 0;
    for (uint32_t byte = 0xff; byte; byte <<= 8) {
        larger |= (a & byte) > (b & byte) ? a & byte : b & byte;
    }
    return larger;
#endif
}

/* Writes a byte, 0 or 1, for each of the 64 bits in two words. */
INLINED void spread_bits(uint8_t out[64], const uint32_t words[2]) {
#if LANES_BYTES == 64
    const uint64_t bits = words[0] | (uint64_t)words[1] << 32;
    lanes_store(out, (lanes)_mm512_maskz_mov_epi8(bits, (__m512i)lanes_of(EACH_BYTE)));
#elif LANES_BYTES == 32
    /* Byte x takes byte x / 8 of the word, and keeps its bit x mod 8. */
    const __m256i source =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i bit = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    UNROLLED for (int i = 0; i < 2; i++) {
        const __m256i bytes = _mm256_shuffle_epi8((__m256i)lanes_of(words[i]), source);
        lanes_store(out + 32 * i, (lanes)_mm256_min_epu8(bytes & bit, _mm256_set1_epi8(1)));
    }
#elif defined(__aarch64__)
    const uint8x16_t bytes = vreinterpretq_u8_u32(vcombine_u32(vld1_u32(words), vdup_n_u32(0)));
    const uint8x16_t bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    UNROLLED for (int i = 0; i < 4; i++) {
        const uint8x16_t source = vcombine_u8(vdup_n_u8(2 * i), vdup_n_u8(2 * i + 1));
        vst1q_u8(out + 16 * i, vminq_u8(vqtbl1q_u8(bytes, source) & bit, vdupq_n_u8(1)));
    }
#else
    /* The factor, 1 + 2^7 + 2^14 + 2^21, takes bit j of a nibble to bit 8j, among other places. */
    const uint32_t both[2] = {words[0], words[1]};
    UNROLLED for (int i = 0; i < 16; i++) {
        const uint32_t four = (both[i / 8] >> 4 * (i % 8) & 15) * 0x204081u & EACH_BYTE;
        memcpy(out + 4 * i, &four, sizeof four);
    }
#endif
}

#endif
