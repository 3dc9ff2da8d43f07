/* The MEDS signature scheme behind pqm4's interface. Every call returns 0 on success, -1 otherwise.
 * Buffers need no alignment. */
#ifndef MEDS_API_H
#define MEDS_API_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

#define CRYPTO_PUBLICKEYBYTES MEDS_PK_BYTES
#define CRYPTO_SECRETKEYBYTES MEDS_SK_BYTES
#define CRYPTO_BYTES MEDS_SIG_BYTES

#define crypto_sign_keypair MEDS_NAME(crypto_sign_keypair)
#define crypto_sign_signature MEDS_NAME(crypto_sign_signature)
#define crypto_sign_verify MEDS_NAME(crypto_sign_verify)
#define crypto_sign MEDS_NAME(crypto_sign)
#define crypto_sign_open MEDS_NAME(crypto_sign_open)

/* Fails only if randombytes does, and then writes to neither key. */
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

/* Writes a detached signature of CRYPTO_BYTES bytes. On failure *siglen is 0. */
int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk);

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);

/* Writes the signature, then the message. m may overlap sm. On failure *smlen is 0, and a message
 * that was signed in place is where it was. */
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);

/* m may overlap sm. On rejection *mlen is 0 and m is not written. */
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

#endif
