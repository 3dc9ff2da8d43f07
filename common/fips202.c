/* The sponge (FIPS 202, section 4) and the functions that are defined on it (section 6). The rate
 * is the number of bytes absorbed or squeezed between two permutations, and a block is that many
 * bytes. */
#include "fips202.h"

#include "keccakf1600.h"

/* The word of an incremental context that holds the position in the block. */
#define POSITION KECCAKF1600_LANES

/* Each function's domain bits followed by the first bit of pad10*1. */
#define SUFFIX_SHA3 0x06
#define SUFFIX_SHAKE 0x1f
#define SUFFIX_CSHAKE 0x04

/* Volatile, so that it also serves to wipe a state that is never read again. */
static void keccak_clear(volatile uint64_t *state) {
#pragma GCC unroll 25
    for (int i = 0; i < KECCAKF1600_LANES; i++) {
        state[i] = 0;
    }
}

/* The sponge's absorbing phase (section 4). `taken` < rate is the number of bytes already in the
 * current block, and the new number is returned. */
static unsigned int keccak_absorb(uint64_t *state, unsigned int rate, unsigned int taken,
                                  const uint8_t *in, size_t inlen) {
    while (inlen >= rate - taken) {
#ifdef KECCAKF1600_ABSORBS_BLOCKS
        if (taken == 0) {
            const size_t rest = KeccakF1600_StateAbsorbBlocks(state, in, rate, inlen);

            in += inlen - rest;
            inlen = rest;
            break;
        }
#endif
        KeccakF1600_StateXORBytes(state, in, taken, rate - taken);
        KeccakF1600_StatePermute(state);
        in += rate - taken;
        inlen -= rate - taken;
        taken = 0;
    }
    if (inlen > 0) {
        KeccakF1600_StateXORBytes(state, in, taken, (unsigned int)inlen);
    }
    return taken + (unsigned int)inlen;
}

/* Ends the input with the function's suffix and the padding rule pad10*1. The permutation that
 * follows is left to keccak_squeeze. */
static void keccak_pad(uint64_t *state, unsigned int rate, unsigned int taken, uint8_t suffix) {
    const uint8_t last_bit = 0x80;

    KeccakF1600_StateXORBytes(state, &suffix, taken, 1);
    KeccakF1600_StateXORBytes(state, &last_bit, rate - 1, 1);
}

/* The sponge's squeezing phase (section 4). `unread` is the number of bytes left in the current
 * block, and the new number is returned. It permutes only when it needs another byte. */
static unsigned int keccak_squeeze(uint64_t *state, unsigned int rate, unsigned int unread,
                                   uint8_t *out, size_t outlen) {
    while (outlen > 0) {
        if (unread == 0) {
            KeccakF1600_StatePermute(state);
            unread = rate;
        }
        unsigned int count = outlen < unread ? (unsigned int)outlen : unread;
        KeccakF1600_StateExtractBytes(state, out, rate - unread, count);
        out += count;
        outlen -= count;
        unread -= count;
    }
    return unread;
}

static void keccak_start(uint64_t *state, unsigned int rate, uint8_t suffix, const uint8_t *in,
                         size_t inlen) {
    keccak_clear(state);
    keccak_pad(state, rate, keccak_absorb(state, rate, 0, in, inlen), suffix);
}

static void keccak_start_cshake(uint64_t *state, unsigned int rate, uint16_t cstm,
                                const uint8_t *in, size_t inlen) {
    /* SP 800-185, section 3.3: left_encode(rate), encode_string(""), encode_string(cstm). */
    const uint8_t prefix[] = {1, (uint8_t)rate, 1, 0, 1, 16, (uint8_t)cstm, (uint8_t)(cstm >> 8)};

    keccak_clear(state);
    KeccakF1600_StateXORBytes(state, prefix, 0, sizeof prefix);
    KeccakF1600_StatePermute(state);
    keccak_pad(state, rate, keccak_absorb(state, rate, 0, in, inlen), SUFFIX_CSHAKE);
}

static void keccak_finish(uint64_t *state, unsigned int rate, uint8_t *out, size_t outlen) {
    keccak_squeeze(state, rate, 0, out, outlen);
    keccak_clear(state);
}

#define DEFINE_INCREMENTAL(name, rate)                                                             \
    void name##_inc_init(name##incctx *state) {                                                    \
        keccak_clear(state->ctx);                                                                  \
        state->ctx[POSITION] = 0;                                                                  \
    }                                                                                              \
    void name##_inc_absorb(name##incctx *state, const uint8_t *in, size_t inlen) {                 \
        state->ctx[POSITION] = keccak_absorb(state->ctx, rate, state->ctx[POSITION], in, inlen);   \
    }                                                                                              \
    void name##_inc_ctx_clone(name##incctx *dest, const name##incctx *src) {                       \
        *dest = *src;                                                                              \
    }                                                                                              \
    void name##_inc_ctx_release(name##incctx *state) {                                             \
        (void)state;                                                                               \
    }

#define DEFINE_SHAKE(name, rate)                                                                   \
    DEFINE_INCREMENTAL(name, rate)                                                                 \
    void name##_inc_finalize(name##incctx *state) {                                                \
        keccak_pad(state->ctx, rate, state->ctx[POSITION], SUFFIX_SHAKE);                          \
        state->ctx[POSITION] = 0;                                                                  \
    }                                                                                              \
    void name##_inc_squeeze(uint8_t *out, size_t outlen, name##incctx *state) {                    \
        state->ctx[POSITION] =                                                                     \
            keccak_squeeze(state->ctx, rate, state->ctx[POSITION], out, outlen);                   \
    }                                                                                              \
    void name##_absorb(name##ctx *state, const uint8_t *in, size_t inlen) {                        \
        keccak_start(state->ctx, rate, SUFFIX_SHAKE, in, inlen);                                   \
    }                                                                                              \
    void name##_squeezeblocks(uint8_t *out, size_t nblocks, name##ctx *state) {                    \
        keccak_squeeze(state->ctx, rate, 0, out, (rate) * nblocks);                                \
    }                                                                                              \
    void name##_ctx_clone(name##ctx *dest, const name##ctx *src) {                                 \
        *dest = *src;                                                                              \
    }                                                                                              \
    void name##_ctx_release(name##ctx *state) {                                                    \
        (void)state;                                                                               \
    }                                                                                              \
    void name(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen) {                      \
        uint64_t state[KECCAKF1600_LANES];                                                         \
        keccak_start(state, rate, SUFFIX_SHAKE, in, inlen);                                        \
        keccak_finish(state, rate, out, outlen);                                                   \
    }                                                                                              \
    void c##name##_simple_absorb(name##ctx *state, uint16_t cstm, const uint8_t *in,               \
                                 size_t inlen) {                                                   \
        keccak_start_cshake(state->ctx, rate, cstm, in, inlen);                                    \
    }                                                                                              \
    void c##name##_simple_squeezeblocks(uint8_t *out, size_t nblocks, name##ctx *state) {          \
        name##_squeezeblocks(out, nblocks, state);                                                 \
    }                                                                                              \
    void c##name##_simple(uint8_t *out, size_t outlen, uint16_t cstm, const uint8_t *in,           \
                          size_t inlen) {                                                          \
        uint64_t state[KECCAKF1600_LANES];                                                         \
        keccak_start_cshake(state, rate, cstm, in, inlen);                                         \
        keccak_finish(state, rate, out, outlen);                                                   \
    }

#define DEFINE_SHA3(name, rate, digest_bytes)                                                      \
    DEFINE_INCREMENTAL(name, rate)                                                                 \
    void name##_inc_finalize(uint8_t *out, name##incctx *state) {                                  \
        keccak_pad(state->ctx, rate, state->ctx[POSITION], SUFFIX_SHA3);                           \
        keccak_finish(state->ctx, rate, out, digest_bytes);                                        \
        state->ctx[POSITION] = 0;                                                                  \
    }                                                                                              \
    void name(uint8_t *out, const uint8_t *in, size_t inlen) {                                     \
        uint64_t state[KECCAKF1600_LANES];                                                         \
        keccak_start(state, rate, SUFFIX_SHA3, in, inlen);                                         \
        keccak_finish(state, rate, out, digest_bytes);                                             \
    }

DEFINE_SHAKE(shake128, SHAKE128_RATE)
DEFINE_SHAKE(shake256, SHAKE256_RATE)
DEFINE_SHA3(sha3_256, SHA3_256_RATE, 32)
DEFINE_SHA3(sha3_384, SHA3_384_RATE, 48)
DEFINE_SHA3(sha3_512, SHA3_512_RATE, 64)
