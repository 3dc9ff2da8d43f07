/* AES encryption (FIPS 197) in registers, on AES-NI, VAES or Armv8's AES instructions. It is for
 * code that uses a keystream without storing it, and it is constant time.
 *
 * The compiler may put keys and blocks on the stack. If they are secret, the caller wipes it. */
#ifndef AES_VECTOR_H
#define AES_VECTOR_H

#include <stddef.h>
#include <stdint.h>

#include "aes_block.h"

/* An aes_vector holds AES_VECTOR_BLOCKS blocks, in the order that they have in memory. */
#ifdef PQC_EXTENSION_avx512
#define AES_VECTOR_BLOCKS 4
typedef __m512i aes_vector;

AES_INLINE aes_vector aes_vector_repeat(aes_block block) {
    return _mm512_broadcast_i32x4(block);
}
AES_INLINE aes_vector aes_vector_swap_bytes(aes_vector v) {
    return _mm512_shuffle_epi8(v, aes_vector_repeat(AES_SWAPPED_BYTES));
}
#define aes_vector_round _mm512_aesenc_epi128
#define aes_vector_last_round _mm512_aesenclast_epi128
#else
#define AES_VECTOR_BLOCKS 1
typedef aes_block aes_vector;

#define aes_vector_repeat
#define aes_vector_swap_bytes aes_block_swap_bytes
#define aes_vector_round _mm_aesenc_si128
#define aes_vector_last_round _mm_aesenclast_si128
#endif

/* A round key, from the sk_exp of a context of aes.h or aes-publicinputs.h. */
AES_INLINE aes_vector aes_round_key(const uint32_t *sk_exp, unsigned int round) {
    return aes_vector_repeat(aes_block_load(sk_exp + 4 * round));
}

/* Fills keys[0] to keys[rounds]. */
AES_INLINE void aes_load_keys(aes_vector *keys, const uint32_t *sk_exp, unsigned int rounds) {
    AES_UNROLL
    for (unsigned int round = 0; round <= rounds; round++) {
        keys[round] = aes_round_key(sk_exp, round);
    }
}

/* A "step" is the work of one round key, on `count` vectors side by side. Armv8 adds the key before
 * SubBytes and x86-64 after MixColumns, so their steps cut the rounds at different places. */
AES_INLINE void aes_middle_step(aes_vector *v, size_t count, aes_vector key) {
    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
#ifdef __aarch64__
        v[i] = vaesmcq_u8(vaeseq_u8(v[i], key));
#else
        v[i] = aes_vector_round(v[i], key);
#endif
    }
}

AES_INLINE void aes_first_step(aes_vector *v, size_t count, aes_vector key) {
#ifdef __aarch64__
    aes_middle_step(v, count, key);
#else
    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
        v[i] ^= key;
    }
#endif
}

AES_INLINE void aes_last_steps(aes_vector *v, size_t count, aes_vector key, aes_vector last_key) {
    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
#ifdef __aarch64__
        v[i] = vaeseq_u8(v[i], key) ^ last_key;
#else
        v[i] = aes_vector_last_round(aes_vector_round(v[i], key), last_key);
#endif
    }
}

/* Encrypts `count` vectors in place, in two rounds or more. The last has no MixColumns. `count` and
 * `rounds` should be constants, and a count of 8 hides the instructions' latency. */
AES_INLINE void aes_encrypt_vectors(aes_vector *v, size_t count, const aes_vector *keys,
                                    unsigned int rounds) {
    aes_first_step(v, count, keys[0]);
    AES_UNROLL
    for (unsigned int round = 1; round < rounds - 1; round++) {
        aes_middle_step(v, count, keys[round]);
    }
    aes_last_steps(v, count, keys[rounds - 1], keys[rounds]);
}

/* The next counter blocks of CTR mode. Each word has its bytes swapped, so that it can count. */
typedef uint32_t aes_counter __attribute__((vector_size(sizeof(aes_vector))));

/* Adds `blocks` to the counter modulo 2^32. */
AES_INLINE aes_counter aes_counter_skip(aes_counter counter, uint32_t blocks) {
    return counter + (aes_counter)aes_vector_repeat((aes_block)(aes_words){0, 0, 0, blocks});
}

/* A counter block is the 12 bytes of `iv`, then a 32-bit big-endian count that starts at `first`.
 */
AES_INLINE aes_counter aes_counter_start(const uint8_t *iv, uint32_t first) {
    const aes_words block = {load_be32(iv), load_be32(iv + 4), load_be32(iv + 8), first};
    aes_counter counter = (aes_counter)aes_vector_repeat((aes_block)block);

#if AES_VECTOR_BLOCKS == 4
    counter += (aes_counter){0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3};
#endif
    return counter;
}

/* Gives one vector of counter blocks, and advances the counter. */
AES_INLINE aes_vector aes_counter_next(aes_counter *counter) {
    const aes_vector blocks = aes_vector_swap_bytes((aes_vector)*counter);

    *counter = aes_counter_skip(*counter, AES_VECTOR_BLOCKS);
    return blocks;
}

/* Gives the next `count` vectors of the keystream, and advances the counter. */
AES_INLINE void aes_keystream(aes_vector *v, size_t count, aes_counter *counter,
                              const aes_vector *keys, unsigned int rounds) {
    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
        v[i] = aes_counter_next(counter);
    }
    aes_encrypt_vectors(v, count, keys, rounds);
}

#endif
