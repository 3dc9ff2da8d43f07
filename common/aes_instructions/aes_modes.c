#include "aes_modes.h"

#include "aes_vector.h"

#define BLOCK_BYTES 16
/* The vectors that are encrypted side by side. */
#define BATCH 8

typedef aes_vector any_vector __attribute__((aligned(1), may_alias));

/* SubWord of the bytes that `indices` picks, plus `constant`, in every column. ShiftRows does
 * nothing where all columns are equal. */
AES_INLINE aes_block sub_word_of(aes_block block, uint32_t indices, uint32_t constant) {
    const aes_block word = aes_block_shuffle(block, (aes_block)((aes_words){0} + indices));
    return aes_block_substitute(word, (aes_block)((aes_words){0} + constant));
}

#define FIRST_WORD 0x03020100
#define LAST_WORD 0x0f0e0d0c
#define LAST_WORD_ROTATED 0x0c0f0e0d

/* Word i of the result is the XOR of words 0 to i. */
AES_INLINE aes_block running_xor(aes_block block) {
    const aes_words up_one = {~0u, FIRST_WORD, 0x07060504, 0x0b0a0908};
    const aes_words up_two = {~0u, ~0u, FIRST_WORD, 0x07060504};

    block ^= aes_block_shuffle(block, (aes_block)up_one);
    return block ^ aes_block_shuffle(block, (aes_block)up_two);
}

/* KeyExpansion (FIPS 197, section 5.2) a round key at a time, for a key of one or two blocks. */
AES_INLINE void expand_blocks(uint32_t *sk_exp, const uint8_t *key, unsigned int blocks) {
    aes_block latest[2] = {aes_block_load(key), aes_block_load(key + BLOCK_BYTES * (blocks - 1))};
    aes_block last = latest[1];
    uint32_t constant = 1;

    aes_block_store(sk_exp, latest[0]);
    aes_block_store(sk_exp + 4 * (blocks - 1), last);
    AES_UNROLL
    for (unsigned int round = blocks; round <= AES_ROUNDS(128 * blocks); round++) {
        const unsigned int half = round & (blocks - 1);

        if (half == 0) {
            last = sub_word_of(last, LAST_WORD_ROTATED, constant);
            constant = constant << 1 ^ (constant >> 7) * 0x11b;
        } else {
            last = sub_word_of(last, LAST_WORD, 0);
        }
        latest[half] = last ^= running_xor(latest[half]);
        aes_block_store(sk_exp + 4 * round, last);
    }
}

static inline uint32_t sub_word(uint32_t word) {
    return ((aes_words)sub_word_of((aes_block)(aes_words){word}, FIRST_WORD, 0))[0];
}

void pqc_aes_expand_key(uint32_t *sk_exp, const uint8_t *key, unsigned int rounds) {
    if (rounds == AES_ROUNDS(128)) {
        expand_blocks(sk_exp, key, 1);
    } else if (rounds == AES_ROUNDS(256)) {
        expand_blocks(sk_exp, key, 2);
    } else {
        aes_expand_key(sk_exp, key, AES_ROUNDS(192), sub_word);
    }
}

/* Writes `count` vectors: the keystream if there is a counter, or else `in` encrypted. Each round
 * key is read as it is needed, so none is copied to the stack. */
AES_INLINE void encrypt(uint8_t *out, const uint8_t *in, size_t count, aes_counter *counter,
                        const uint32_t *sk_exp, unsigned int rounds) {
    aes_vector v[BATCH];

    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
        if (counter) {
            v[i] = aes_counter_next(counter);
        } else {
            v[i] = ((const any_vector *)in)[i];
        }
    }
    aes_first_step(v, count, aes_round_key(sk_exp, 0));
    for (unsigned int round = 1; round < rounds - 1; round += 2) {
        aes_middle_step(v, count, aes_round_key(sk_exp, round));
        aes_middle_step(v, count, aes_round_key(sk_exp, round + 1));
    }
    aes_last_steps(v, count, aes_round_key(sk_exp, rounds - 1), aes_round_key(sk_exp, rounds));
    AES_UNROLL
    for (size_t i = 0; i < count; i++) {
        ((any_vector *)out)[i] = v[i];
    }
}

/* Either mode: whole batches, then whole vectors, then part of one. */
AES_INLINE void run(uint8_t *out, const uint8_t *in, size_t bytes, aes_counter *counter,
                    const uint32_t *sk_exp, unsigned int rounds) {
    size_t at = 0;

    for (; bytes - at >= BATCH * sizeof(aes_vector); at += BATCH * sizeof(aes_vector)) {
        encrypt(out + at, in + at, BATCH, counter, sk_exp, rounds);
    }
    for (; bytes - at >= sizeof(aes_vector); at += sizeof(aes_vector)) {
        encrypt(out + at, in + at, 1, counter, sk_exp, rounds);
    }
    if (at < bytes) {
        uint8_t last[sizeof(aes_vector)] = {0};

        if (!counter) {
            memcpy(last, in + at, bytes - at);
        }
        encrypt(last, last, 1, counter, sk_exp, rounds);
        memcpy(out + at, last, bytes - at);
    }
}

void pqc_aes_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const uint32_t *sk_exp,
                 unsigned int rounds) {
    run(out, in, BLOCK_BYTES * nblocks, NULL, sk_exp, rounds);
}

void pqc_aes_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t first,
                 const uint32_t *sk_exp, unsigned int rounds) {
    aes_counter counter = aes_counter_start(iv, first);

    run(out, out, outlen, &counter, sk_exp, rounds);
}
