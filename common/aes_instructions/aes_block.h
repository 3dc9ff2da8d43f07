/* One AES block in a vector register, on x86-64 or AArch64. */
#ifndef AES_BLOCK_H
#define AES_BLOCK_H

#include <stdint.h>
#include <string.h>

#include "byte_order.h"

#define AES_INLINE static inline __attribute__((always_inline))
#ifdef __clang__
#define AES_UNROLL _Pragma("unroll")
#else
#define AES_UNROLL _Pragma("GCC unroll 16")
#endif

/* A block as its four columns, each with row 0 in its lowest byte. */
typedef uint32_t aes_words __attribute__((vector_size(16)));

/* Each instruction set gives these:
 *
 *   aes_block_swap_bytes   reverses the bytes of each word
 *   aes_block_shuffle      byte i of the result is byte indices[i], or 0 if that index is 0xff
 *   aes_block_substitute   SubBytes and ShiftRows, and then adds `key` */
#ifdef __aarch64__
#include <arm_neon.h>
typedef uint8x16_t aes_block;

#define aes_block_swap_bytes vrev32q_u8
#define aes_block_shuffle vqtbl1q_u8
#define aes_block_substitute(block, key) (vaeseq_u8(block, vdupq_n_u8(0)) ^ (key))
#else
#include <immintrin.h>
typedef __m128i aes_block;

#define AES_SWAPPED_BYTES _mm_set_epi32(0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203)
#define aes_block_swap_bytes(block) _mm_shuffle_epi8(block, AES_SWAPPED_BYTES)
#define aes_block_shuffle _mm_shuffle_epi8
#define aes_block_substitute _mm_aesenclast_si128
#endif

AES_INLINE aes_block aes_block_load(const void *in) {
    aes_block block;
    memcpy(&block, in, sizeof block);
    return block;
}

AES_INLINE void aes_block_store(void *out, aes_block block) {
    memcpy(out, &block, sizeof block);
}

#endif
