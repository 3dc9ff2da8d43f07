/* ToyKem in tests/support/acvp.py is the same in Python. The secret key is d || pk || z. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"

#ifndef KEYPAIR_DRAWS
#define KEYPAIR_DRAWS 64
#endif
#ifndef CHECKS_KEYS
#define CHECKS_KEYS 1
#endif
#ifndef AFTER_DECAPSULATING
#define AFTER_DECAPSULATING
#endif

static void derive_public_key(uint8_t *pk, const uint8_t *d) {
    pk[0] = 0;
    shake256(pk + 1, 31, d, 32);
}

static void derive_secret(uint8_t *ss, const uint8_t *ct, const uint8_t *pk) {
    uint8_t both[64];
    memcpy(both, ct, 32);
    memcpy(both + 32, pk, 32);
    shake256(ss, 32, both, sizeof both);
}

int crypto_kem_keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins) {
    derive_public_key(pk, coins);
    memcpy(sk, coins, 32);
    memcpy(sk + 32, pk, 32);
    memcpy(sk + 64, coins + 32, 32);
    return 0;
}

int crypto_kem_enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    shake256(ct, 32, coins, 32);
    derive_secret(ss, ct, pk);
    return 0;
}

int crypto_kem_check_pk(const uint8_t *pk) {
    return -(CHECKS_KEYS && pk[0] != 0);
}

int crypto_kem_check_sk(const uint8_t *sk) {
    uint8_t pk[32];
    derive_public_key(pk, sk);
    return -(CHECKS_KEYS && memcmp(pk, sk + 32, 32) != 0);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t coins[KEYPAIR_DRAWS];
    randombytes(coins, sizeof coins);
    return crypto_kem_keypair_derand(pk, sk, coins);
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t coins[32];
    randombytes(coins, sizeof coins);
    return crypto_kem_enc_derand(ct, ss, pk, coins);
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    derive_secret(ss, ct, sk + 32);
    AFTER_DECAPSULATING
    return 0;
}
