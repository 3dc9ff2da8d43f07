/* SLH-DSA (FIPS 205) behind pqm4's interface, and the rest of the standard beside it. Every call
 * returns 0 on success and -1 otherwise. Buffers need no alignment.
 *
 * A context, `ctx`, has at most 255 bytes, and a call that takes none uses the empty one. Signing
 * is hedged with bytes from randombytes, unless the call takes `rnd`. That is CRYPTO_RNDBYTES of
 * fresh randomness, or NULL for the deterministic variant. A signing call that fails sets the
 * length to 0 and writes nothing else. */
#ifndef SLH_API_H
#define SLH_API_H

#include <stddef.h>
#include <stdint.h>

#include "message_prefix.h"
#include "sizes.h"

#define CRYPTO_PUBLICKEYBYTES SLH_PK_BYTES
#define CRYPTO_SECRETKEYBYTES SLH_SK_BYTES
#define CRYPTO_BYTES SLH_SIG_BYTES
#define CRYPTO_SEEDBYTES (3 * SLH_N)
#define CRYPTO_RNDBYTES SLH_N
#define CRYPTO_HAS_CONTEXTS 1

#define crypto_sign_keypair SLH_NAME(crypto_sign_keypair)
#define crypto_sign_seed_keypair SLH_NAME(crypto_sign_seed_keypair)
#define crypto_sign_signature SLH_NAME(crypto_sign_signature)
#define crypto_sign_signature_ctx SLH_NAME(crypto_sign_signature_ctx)
#define crypto_sign_signature_derand SLH_NAME(crypto_sign_signature_derand)
#define crypto_sign_signature_prehash SLH_NAME(crypto_sign_signature_prehash)
#define crypto_sign_signature_internal SLH_NAME(crypto_sign_signature_internal)
#define crypto_sign_verify SLH_NAME(crypto_sign_verify)
#define crypto_sign_verify_ctx SLH_NAME(crypto_sign_verify_ctx)
#define crypto_sign_verify_prehash SLH_NAME(crypto_sign_verify_prehash)
#define crypto_sign_verify_internal SLH_NAME(crypto_sign_verify_internal)
#define crypto_sign SLH_NAME(crypto_sign)
#define crypto_sign_ctx SLH_NAME(crypto_sign_ctx)
#define crypto_sign_open SLH_NAME(crypto_sign_open)
#define crypto_sign_open_ctx SLH_NAME(crypto_sign_open_ctx)

/* Algorithm 21. Fails only if randombytes does, and then writes to neither key. */
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

/* Algorithm 18. The seed is SK.seed || SK.prf || PK.seed, and may overlap sk. */
int crypto_sign_seed_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* Algorithms 22 and 24, with a detached signature of CRYPTO_BYTES bytes. */
int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk);
int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
int crypto_sign_signature_derand(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *rnd,
                                 const uint8_t *sk);
int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);
int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

/* Algorithms 23 and 25, HashSLH-DSA. The caller makes the digest, whose length must be the hash's.
 */
int crypto_sign_signature_prehash(uint8_t *sig, size_t *siglen, const uint8_t *digest,
                                  size_t digestlen, prehash_function hash, const uint8_t *ctx,
                                  size_t ctxlen, const uint8_t *rnd, const uint8_t *sk);
int crypto_sign_verify_prehash(const uint8_t *sig, size_t siglen, const uint8_t *digest,
                               size_t digestlen, prehash_function hash, const uint8_t *ctx,
                               size_t ctxlen, const uint8_t *pk);

/* Algorithms 19 and 20, which put no prefix before the message. They are meant for testing. */
int crypto_sign_signature_internal(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *rnd, const uint8_t *sk);
int crypto_sign_verify_internal(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *pk);

/* These write the signature, then the message. m may overlap sm. */
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk);

/* m may overlap sm. On rejection *mlen is 0 and m is not written. */
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);
int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

#endif
