/* BIKE behind pqm4's interface. Buffers need no alignment, and must not overlap. */
#ifndef BIKE_API_H
#define BIKE_API_H

#include <stdint.h>

#include "sizes.h"

#define CRYPTO_PUBLICKEYBYTES BIKE_BYTES
#define CRYPTO_SECRETKEYBYTES BIKE_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES BIKE_CT_BYTES
#define CRYPTO_BYTES BIKE_SEED_BYTES

#define crypto_kem_keypair BIKE_NAME(crypto_kem_keypair)
#define crypto_kem_enc BIKE_NAME(crypto_kem_enc)
#define crypto_kem_dec BIKE_NAME(crypto_kem_dec)

/* These two return 0, or -1 if randombytes fails, and then write nothing. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);

/* Always returns 0. A ciphertext that is not valid gives a secret that no one else can compute.
 * A secret key that key generation did not make gives an unspecified one. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#endif
