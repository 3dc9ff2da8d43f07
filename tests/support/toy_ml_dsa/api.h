/* A toy with the interface of ML-DSA and no security, for testing the reading of ACVP files.
 * planted.h may cut it down to THREE_CALLS or to PQM4_CALLS, and may ask for PQCLEAN_NAMES. */
#ifndef API_H
#define API_H

#include <stddef.h>
#include <stdint.h>

#include "planted.h"

#ifdef PQCLEAN_NAMES
#define PQCLEAN_TOY_CRYPTO_PUBLICKEYBYTES 32
#define PQCLEAN_TOY_CRYPTO_SECRETKEYBYTES 32
#define PQCLEAN_TOY_CRYPTO_BYTES 64
#define TOY(name) PQCLEAN_TOY_##name
#else
#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 32
#define CRYPTO_BYTES 64
#define TOY(name) name
#endif

int TOY(crypto_sign_keypair)(uint8_t *pk, uint8_t *sk);
int TOY(crypto_sign)(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int TOY(crypto_sign_open)(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                          const uint8_t *pk);

#ifndef THREE_CALLS
int TOY(crypto_sign_signature_ctx)(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
int TOY(crypto_sign_verify_ctx)(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

#ifndef PQM4_CALLS
#include "message_prefix.h"

#define CRYPTO_HAS_CONTEXTS
#define CRYPTO_HAS_EXTERNAL_MU
#define CRYPTO_SEEDBYTES 32
#define CRYPTO_RNDBYTES 32

int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed);
int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                 const uint8_t *sk);
int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *rnd, const uint8_t *sk);
int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk);
int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, const uint8_t *digest,
                                  size_t digestlen, prehash_function hash, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *rnd, const uint8_t *sk);
int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, const uint8_t *digest,
                               size_t digestlen, prehash_function hash, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk);
int crypto_sign_signature_extmu(uint8_t *sig, size_t *siglen, const uint8_t *mu, const uint8_t *rnd,
                                const uint8_t *sk);
int crypto_sign_verify_extmu(const uint8_t *sig, size_t siglen, const uint8_t *mu,
                             const uint8_t *pk);
#endif
#endif

#endif
