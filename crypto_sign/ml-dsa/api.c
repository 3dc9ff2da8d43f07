/* The standard's external functions (Algorithms 1 to 5), on top of core.h. */
#include "ct.h"
#include "hashes.h"
#include "randombytes.h"

/* The helpers below are part of their callers, since every frame counts towards the stack. */
#define SAME_FRAME static inline __attribute__((always_inline))

static const message_prefix no_prefix;

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t xi[MLDSA_SEED_BYTES];
    const int status = randombytes(xi, sizeof xi) == 0 ? crypto_sign_seed_keypair(pk, sk, xi) : -1;

    ct_wipe(xi, sizeof xi);
    return status;
}

int crypto_sign_signature_extmu(uint8_t *sig, size_t *siglen, const uint8_t *mu, const uint8_t *rnd,
                                const uint8_t *sk) {
    const int status = sign_mu(sig, mu, rnd, sk);

    *siglen = status == 0 ? CRYPTO_BYTES : 0;
    return status;
}

SAME_FRAME int sign_prefixed(uint8_t *sig, size_t *siglen, const message_prefix *prefix,
                             const uint8_t *m, size_t mlen, const uint8_t *rnd, const uint8_t *sk) {
    uint8_t mu[MLDSA_MU_BYTES];

    mu_of_message(mu, sk + MLDSA_SK_TR, prefix, m, mlen);
    const int status = crypto_sign_signature_extmu(sig, siglen, mu, rnd, sk);
    ct_wipe(mu, sizeof mu);
    return status;
}

int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *rnd, const uint8_t *sk) {
    return sign_prefixed(sig, siglen, &no_prefix, m, mlen, rnd, sk);
}

int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                 const uint8_t *sk) {
    message_prefix prefix;

    *siglen = 0;
    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    return sign_prefixed(sig, siglen, &prefix, m, mlen, rnd, sk);
}

int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, const uint8_t *digest,
                                  size_t digestlen, prehash_function hash, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *rnd, const uint8_t *sk) {
    message_prefix prefix;

    *siglen = 0;
    if (message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) != 0) {
        return -1;
    }
    return sign_prefixed(sig, siglen, &prefix, digest, digestlen, rnd, sk);
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    uint8_t rnd[CRYPTO_RNDBYTES];
    int status = -1;

    *siglen = 0;
    if (randombytes(rnd, sizeof rnd) == 0) {
        status = crypto_sign_signature_derand(sig, siglen, m, mlen, ctx, ctxlen, rnd, sk);
    }
    ct_wipe(rnd, sizeof rnd);
    return status;
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk) {
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, NULL, 0, sk);
}

int crypto_sign_verify_extmu(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                             const uint8_t *pk) {
    shake256incctx hash;

    if (siglen != CRYPTO_BYTES) {
        return -1;
    }
    hash_start(&hash, mu, MLDSA_MU_BYTES);
    return verify_mu(sig, &hash, pk);
}

SAME_FRAME int verify_prefixed(const uint8_t *sig, size_t siglen, const message_prefix *prefix,
                               const uint8_t *m, size_t mlen, const uint8_t *pk) {
    shake256incctx hash;

    if (siglen != CRYPTO_BYTES) {
        return -1;
    }
    mu_start_from_pk(&hash, pk, prefix);
    shake256_inc_absorb(&hash, m, mlen);
    mu_restart(&hash);
    return verify_mu(sig, &hash, pk);
}

int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk) {
    return verify_prefixed(sig, siglen, &no_prefix, m, mlen, pk);
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;

    if (message_prefix_pure(&prefix, ctx, ctxlen) != 0) {
        return -1;
    }
    return verify_prefixed(sig, siglen, &prefix, m, mlen, pk);
}

int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, const uint8_t *digest,
                               size_t digestlen, prehash_function hash, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;

    if (message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) != 0) {
        return -1;
    }
    return verify_prefixed(sig, siglen, &prefix, digest, digestlen, pk);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk) {
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}
