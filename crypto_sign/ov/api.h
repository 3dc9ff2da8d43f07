/* Oil and Vinegar behind pqm4's interface. Every call returns 0 on success, -1 otherwise. Buffers
 * need no alignment, but the Cortex-M4 reads keys fastest from multiples of 4. */
#ifndef OV_API_H
#define OV_API_H

#include <stddef.h>
#include <stdint.h>

#include "sink.h"
#include "sizes.h"

#define CRYPTO_PUBLICKEYBYTES OV_PK_BYTES
#define CRYPTO_SECRETKEYBYTES OV_SK_BYTES
#define CRYPTO_BYTES OV_SIG_BYTES
#define CRYPTO_SECRETKEY_SINK

#define crypto_sign_keypair OV_NAME(crypto_sign_keypair)
#define crypto_sign_keypair_to_sink OV_NAME(crypto_sign_keypair_to_sink)
#define crypto_sign_signature OV_NAME(crypto_sign_signature)
#define crypto_sign_verify OV_NAME(crypto_sign_verify)
#define crypto_sign OV_NAME(crypto_sign)
#define crypto_sign_open OV_NAME(crypto_sign_open)

/* Fails only if randombytes does, and then writes to neither key. While it runs, pk holds partial
 * sums that are secret. */
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

/* The same, for a secret key that does not fit RAM. If the sink fails, pk is left all zeros. */
int crypto_sign_keypair_to_sink(uint8_t *pk, sink *sk);

/* Writes a detached signature of CRYPTO_BYTES bytes. On failure *siglen is 0. */
int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk);

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);

/* Writes the message, then the signature. m may overlap sm. On failure *smlen is 0, and sm is not
 * written. */
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);

/* m may overlap sm. On rejection *mlen is 0 and m is not written. */
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

#endif
