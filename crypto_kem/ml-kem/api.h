/* ML-KEM (FIPS 203) behind pqm4's interface. Buffers need no alignment, and must not overlap.
 * Every call returns 0, or -1 if it fails, and then it writes nothing. */
#ifndef MLKEM_API_H
#define MLKEM_API_H

#include <stdint.h>

#include "sizes.h"

#define CRYPTO_PUBLICKEYBYTES MLKEM_EK_BYTES
#define CRYPTO_SECRETKEYBYTES MLKEM_DK_BYTES
#define CRYPTO_CIPHERTEXTBYTES MLKEM_CT_BYTES
#define CRYPTO_BYTES MLKEM_SEED_BYTES

#define CRYPTO_HAS_FIPS203 1

#define crypto_kem_keypair MLKEM_NAME(crypto_kem_keypair)
#define crypto_kem_keypair_derand MLKEM_NAME(crypto_kem_keypair_derand)
#define crypto_kem_enc MLKEM_NAME(crypto_kem_enc)
#define crypto_kem_enc_derand MLKEM_NAME(crypto_kem_enc_derand)
#define crypto_kem_dec MLKEM_NAME(crypto_kem_dec)
#define crypto_kem_check_pk MLKEM_NAME(crypto_kem_check_pk)
#define crypto_kem_check_sk MLKEM_NAME(crypto_kem_check_sk)

/* Algorithms 19 and 16. The coins are the 64 bytes d and z. The first call draws them from
 * randombytes, and fails if that does. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins);

/* Algorithms 20 and 17. The coins are the 32 bytes m, which must be fresh and secret. The first
 * call draws them from randombytes, and fails if that does. Both fail if crypto_kem_check_pk does.
 */
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins);

/* Algorithm 21, which never fails. A ciphertext that is not valid gives a secret that no one else
 * can compute. A key from elsewhere must first have passed crypto_kem_check_sk. */
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The modulus check of section 7.2: fails if the key has a coefficient of 3329 or more. */
int crypto_kem_check_pk(const uint8_t *pk);

/* The hash check of section 7.3: fails unless the key holds the hash of its encapsulation key. */
int crypto_kem_check_sk(const uint8_t *sk);

#endif
