/* The calls that draw from randombytes (algorithms 19 and 20). */
#include "api.h"
#include "ct.h"
#include "randombytes.h"

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t coins[2 * MLKEM_SEED_BYTES];
    const int result =
        randombytes(coins, sizeof coins) ? -1 : crypto_kem_keypair_derand(pk, sk, coins);

    ct_wipe(coins, sizeof coins);
    return result;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t m[MLKEM_SEED_BYTES];
    const int result = randombytes(m, sizeof m) ? -1 : crypto_kem_enc_derand(ct, ss, pk, m);

    ct_wipe(m, sizeof m);
    return result;
}
