/* The external functions (section 10), on top of any implementation's internal ones. */
#include "ct.h"
#include "operations.h"
#include "randombytes.h"

static const message_prefix no_prefix;

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    memmove(sk, seed, CRYPTO_SEEDBYTES);
    slh_keygen_internal(sk);
    memcpy(pk, SLH_SK_PK(sk), SLH_PK_BYTES);
    return 0;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t seed[CRYPTO_SEEDBYTES];
    const int status =
        randombytes(seed, sizeof seed) == 0 ? crypto_sign_seed_keypair(pk, sk, seed) : -1;

    ct_wipe(seed, sizeof seed);
    return status;
}

static int refuse(size_t *length) {
    *length = 0;
    return -1;
}

static int sign(uint8_t *sig, size_t *siglen, const message_prefix *prefix, const uint8_t *m,
                size_t mlen, const uint8_t *rnd, const uint8_t *sk) {
    slh_sign_internal(sig, prefix, m, mlen, rnd, sk);
    *siglen = CRYPTO_BYTES;
    return 0;
}

int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *rnd, const uint8_t *sk) {
    return sign(sig, siglen, &no_prefix, m, mlen, rnd, sk);
}

int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                 const uint8_t *sk) {
    message_prefix prefix;

    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return refuse(siglen);
    }
    return sign(sig, siglen, &prefix, m, mlen, rnd, sk);
}

int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, const uint8_t *digest,
                                  size_t digestlen, prehash_function hash, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *rnd, const uint8_t *sk) {
    message_prefix prefix;

    if (message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) != 0) {
        return refuse(siglen);
    }
    return sign(sig, siglen, &prefix, digest, digestlen, rnd, sk);
}

/* With `attach`, the message is first moved behind the signature, which may then land on it. */
static inline __attribute__((always_inline)) int sign_hedged(uint8_t *sig, size_t *length,
                                                             const uint8_t *m, size_t mlen,
                                                             const uint8_t *ctx, size_t ctxlen,
                                                             const uint8_t *sk, int attach) {
    message_prefix prefix;
    uint8_t rnd[CRYPTO_RNDBYTES];

    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0 || randombytes(rnd, sizeof rnd) != 0) {
        ct_wipe(rnd, sizeof rnd);
        return refuse(length);
    }
    if (attach && mlen > 0) {
        m = memmove(sig + CRYPTO_BYTES, m, mlen);
    }
    slh_sign_internal(sig, &prefix, m, mlen, rnd, sk);
    ct_wipe(rnd, sizeof rnd);
    *length = CRYPTO_BYTES + (attach ? mlen : 0);
    return 0;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    return sign_hedged(sig, siglen, m, mlen, ctx, ctxlen, sk, 0);
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk) {
    return sign_hedged(sig, siglen, m, mlen, NULL, 0, sk, 0);
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk) {
    return sign_hedged(sm, smlen, m, mlen, ctx, ctxlen, sk, 1);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return sign_hedged(sm, smlen, m, mlen, NULL, 0, sk, 1);
}

int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk) {
    return slh_verify_internal(sig, siglen, &no_prefix, m, mlen, pk);
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;

    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    return slh_verify_internal(sig, siglen, &prefix, m, mlen, pk);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}

int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, const uint8_t *digest,
                               size_t digestlen, prehash_function hash, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;

    if (message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) != 0) {
        return -1;
    }
    return slh_verify_internal(sig, siglen, &prefix, digest, digestlen, pk);
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    const size_t length = smlen - CRYPTO_BYTES;

    if (smlen < CRYPTO_BYTES ||
        crypto_sign_verify_ctx(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, length, ctx, ctxlen, pk) != 0) {
        return refuse(mlen);
    }
    if (length > 0) {
        memmove(m, sm + CRYPTO_BYTES, length);
    }
    *mlen = length;
    return 0;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
