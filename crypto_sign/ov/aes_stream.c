/* The public stream, on AES-NI, VAES or Armv8's AES instructions.
 *
 * A "page" is the 256 blocks whose counters differ only in their last byte. Let R(c) be the state
 * of block c after two rounds. Round 1 spreads the counter's last byte over column 0 alone, and its
 * other bytes over the other columns, so in round 2 no S-box sees both. Hence for b < 256
 *
 *   R(256 p + b) = R(b) + R(256 p) + R(0).
 *
 * R(b) is kept in key->early, and the other two terms are one constant for page p. So each block
 * needs two rounds fewer. */
#include "aes_stream.h"

#include "aes_vector.h"
#include "stream.h"

#define SKIPPED_ROUNDS 2
#define ROUNDS_LEFT (OV_AES_ROUNDS - SKIPPED_ROUNDS)
#define BATCH 8 /* the vectors that are encrypted side by side */

AES_INLINE aes_vector two_rounds(aes_vector block, const aes_vector keys[SKIPPED_ROUNDS + 1]) {
#ifdef __aarch64__
    return vaesmcq_u8(vaeseq_u8(vaesmcq_u8(vaeseq_u8(block, keys[0])), keys[1])) ^ keys[2];
#else
    return aes_vector_round(aes_vector_round(block ^ keys[0], keys[1]), keys[2]);
#endif
}

void stream_init(stream_key *key, const uint8_t seed[OV_SEED_BYTES]) {
    static const uint8_t nonce[AESCTR_NONCEBYTES];
    aes_counter counter = aes_counter_start(nonce, 0);
    aes_vector keys[SKIPPED_ROUNDS + 1];

    aes128_ctr_keyexp_publicinputs(&key->plain, seed);
    aes_load_keys(keys, key->plain.sk_exp, SKIPPED_ROUNDS);
    for (size_t b = 0; b < sizeof key->early / 16; b += AES_VECTOR_BLOCKS) {
        const aes_vector state = two_rounds(aes_vector_swap_bytes((aes_vector)counter), keys);
        memcpy(key->early + b, &state, sizeof state);
        counter = aes_counter_skip(counter, AES_VECTOR_BLOCKS);
    }
}

/* R(256 p) + R(0), in every block of a vector. */
AES_INLINE aes_vector page_constant(const stream_key *key, uint32_t p) {
    const aes_words block = {0, 0, 0, __builtin_bswap32(PAGE_BLOCKS * p)};
    aes_vector keys[SKIPPED_ROUNDS + 1];

    aes_load_keys(keys, key->plain.sk_exp, SKIPPED_ROUNDS);
    return two_rounds(aes_vector_repeat((aes_block)block), keys) ^
           aes_vector_repeat(aes_block_load(key->early[0]));
}

/* Finishes `count` <= BATCH vectors of blocks. keys[0] is the page's constant. */
AES_INLINE void finish(uint8_t *out, const uint8_t *early, size_t count,
                       const aes_vector keys[ROUNDS_LEFT + 1]) {
    aes_vector v[BATCH];

    UNROLLED for (size_t i = 0; i < count; i++) {
        memcpy(&v[i], early + i * sizeof v[0], sizeof v[0]);
    }
    aes_encrypt_vectors(v, count, keys, ROUNDS_LEFT);
    UNROLLED for (size_t i = 0; i < count; i++) {
        memcpy(out + i * sizeof v[0], &v[i], sizeof v[0]);
    }
}

AES_INLINE void finish_run(uint8_t *out, const uint8_t *early, size_t bytes,
                           const aes_vector keys[ROUNDS_LEFT + 1]) {
    const size_t step = sizeof(aes_vector);

    for (; bytes >= BATCH * step; bytes -= BATCH * step) {
        finish(out, early, BATCH, keys);
        out += BATCH * step, early += BATCH * step;
    }
    for (; bytes >= step; bytes -= step) {
        finish(out, early, 1, keys);
        out += step, early += step;
    }
    if (AES_VECTOR_BLOCKS > 1 && bytes > 0) {
        uint8_t whole[sizeof(aes_vector)];
        finish(whole, early, 1, keys);
        UNROLLED for (size_t at = 0; at + 16 < step; at += 16) {
            if (at < bytes) {
                memcpy(out + at, whole + at, 16);
            }
        }
    }
}

void stream_blocks(const stream_key *key, uint8_t *out, uint32_t first, size_t count) {
    aes_vector keys[ROUNDS_LEFT + 1];

    aes_load_keys(keys, key->plain.sk_exp + 4 * SKIPPED_ROUNDS, ROUNDS_LEFT);
    while (count > 0) {
        const size_t b = first % PAGE_BLOCKS;
        const size_t run = count < PAGE_BLOCKS - b ? count : PAGE_BLOCKS - b;

        keys[0] = page_constant(key, first / PAGE_BLOCKS);
        finish_run(out, (const uint8_t *)key->early + 16 * b, 16 * run, keys);
        out += 16 * run;
        first += (uint32_t)run;
        count -= run;
    }
}
