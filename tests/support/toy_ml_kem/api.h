/* A toy with the interface of ML-KEM and no security, for testing the reading of ACVP files. */
#ifndef API_H
#define API_H

#include <stdint.h>

#include "planted.h"

#define CRYPTO_PUBLICKEYBYTES 32
#define CRYPTO_SECRETKEYBYTES 96
#define CRYPTO_CIPHERTEXTBYTES 32
#define CRYPTO_BYTES 32

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

#ifndef THREE_CALLS
#define CRYPTO_HAS_FIPS203
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);
int crypto_kem_check_pk(const uint8_t *pk);
int crypto_kem_check_sk(const uint8_t *sk);
#endif

#endif
