/* ToySigner in tests/support/acvp.py is the same in Python. Both keys are the seed, and a signature
 * is rnd || SHAKE256(mu || rnd). */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "message_prefix.h"
#include "randombytes.h"

#ifndef HEDGES
#define HEDGES 1
#endif
#ifndef CHECKS_LENGTH
#define CHECKS_LENGTH 1
#endif

static const message_prefix no_prefix;

static void absorb(void *state, const uint8_t *bytes, size_t count) {
    shake256_inc_absorb(state, bytes, count);
}

static void derive_mu(uint8_t *mu, const message_prefix *prefix, const uint8_t *m, size_t mlen,
                      const uint8_t *key) {
    shake256incctx state;

    shake256(mu, 64, key, 32);
    shake256_inc_init(&state);
    absorb(&state, mu, 64);
    message_prefix_absorb(prefix, absorb, &state);
    absorb(&state, m, mlen);
    shake256_inc_finalize(&state);
    shake256_inc_squeeze(mu, 64, &state);
}

int crypto_sign_signature_extmu(uint8_t *sig, size_t *siglen, const uint8_t *mu, const uint8_t *rnd,
                                const uint8_t *sk) {
    uint8_t both[96] = {0};

    (void)sk;
    memcpy(both, mu, 64);
    if (rnd) {
        memcpy(both + 64, rnd, 32);
    }
    memcpy(sig, both + 64, 32);
    shake256(sig + 32, 32, both, sizeof both);
    *siglen = 64;
    return 0;
}

int crypto_sign_verify_extmu(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                             const uint8_t *pk) {
    uint8_t expected[64];

    if (CHECKS_LENGTH && siglen != 64) {
        return -1;
    }
    crypto_sign_signature_extmu(expected, &siglen, mu, sig, pk);
    return -(memcmp(expected, sig, 64) != 0);
}

static int sign(uint8_t *sig, size_t *siglen, const message_prefix *prefix, const uint8_t *m,
                size_t mlen, const uint8_t *rnd, const uint8_t *sk) {
    uint8_t mu[64];
    derive_mu(mu, prefix, m, mlen, sk);
    return crypto_sign_signature_extmu(sig, siglen, mu, rnd, sk);
}

static int verify(const uint8_t *sig, size_t siglen, const message_prefix *prefix, const uint8_t *m,
                  size_t mlen, const uint8_t *pk) {
    uint8_t mu[64];
    derive_mu(mu, prefix, m, mlen, pk);
    return crypto_sign_verify_extmu(sig, siglen, mu, pk);
}

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    memcpy(pk, seed, 32);
    memcpy(sk, seed, 32);
    return 0;
}

int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *rnd, const uint8_t *sk) {
    return sign(sig, siglen, &no_prefix, m, mlen, rnd, sk);
}

int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk) {
    return verify(sig, siglen, &no_prefix, m, mlen, pk);
}

int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                 const uint8_t *sk) {
    message_prefix prefix;
    return message_prefix_pure(&prefix, ctx, ctxlen) ||
           sign(sig, siglen, &prefix, m, mlen, rnd, sk);
}

int TOY(crypto_sign_verify_ctx)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;
    return message_prefix_pure(&prefix, ctx, ctxlen) || verify(sig, siglen, &prefix, m, mlen, pk);
}

int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, const uint8_t *digest,
                                  size_t digestlen, prehash_function hash, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *rnd, const uint8_t *sk) {
    message_prefix prefix;
    return message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) ||
           sign(sig, siglen, &prefix, digest, digestlen, rnd, sk);
}

int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, const uint8_t *digest,
                               size_t digestlen, prehash_function hash, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk) {
    message_prefix prefix;
    return message_prefix_prehash(&prefix, ctx, ctxlen, hash, digestlen) ||
           verify(sig, siglen, &prefix, digest, digestlen, pk);
}

int TOY(crypto_sign_keypair)(uint8_t *pk, uint8_t *sk) {
    uint8_t seed[32];
    randombytes(seed, sizeof seed);
    return crypto_sign_seed_keypair(pk, sk, seed);
}

int TOY(crypto_sign_signature_ctx)(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *ctx, size_t ctxlen, const uint8_t *sk) {
    uint8_t rnd[32] = {0};
    if (HEDGES) {
        randombytes(rnd, sizeof rnd);
    }
    return crypto_sign_signature_derand(sig, siglen, m, mlen, ctx, ctxlen, rnd, sk);
}

int TOY(crypto_sign)(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    memmove(sm + 64, m, mlen);
    int status = TOY(crypto_sign_signature_ctx)(sm, smlen, sm + 64, mlen, NULL, 0, sk);
    *smlen += mlen;
    return status;
}

int TOY(crypto_sign_open)(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                          const uint8_t *pk) {
    if (smlen < 64 || TOY(crypto_sign_verify_ctx)(sm, 64, sm + 64, smlen - 64, NULL, 0, pk)) {
        return -1;
    }
    *mlen = smlen - 64;
    memmove(m, sm + 64, *mlen);
    return 0;
}
