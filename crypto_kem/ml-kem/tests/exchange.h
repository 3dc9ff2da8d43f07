/* What the tests of api.h and expanded.h share: one known exchange, made from the coins that
 * randombytes gives. */
#ifndef MLKEM_EXCHANGE_H
#define MLKEM_EXCHANGE_H

#include "crypto_kem/exchanges.h"

static uint8_t coins[64]; /* encapsulation takes the first 32 */

/* Coefficient i of the encoded polynomials. */
static inline unsigned coefficient(const uint8_t *bytes, unsigned i) {
    const uint8_t *at = bytes + 3 * i / 2;

    return (unsigned)(at[0] | at[1] << 8) >> 4 * (i & 1) & 0xfff;
}

static void set_coefficient(uint8_t *bytes, unsigned i, unsigned value) {
    const unsigned change = (coefficient(bytes, i) ^ value) << 4 * (i & 1);

    bytes[3 * i / 2] ^= (uint8_t)change;
    bytes[3 * i / 2 + 1] ^= (uint8_t)(change >> 8);
}

static int test_known_exchange(void) {
    CHECK(randombytes(coins, sizeof coins) == 0);
    CHECK(crypto_kem_keypair_derand(known.pk, known.sk, coins) == 0);
    CHECK(crypto_kem_enc_derand(known.ct, known.ss, known.pk, coins) == 0);
    CHECK(crypto_kem_check_pk(known.pk) == 0 && crypto_kem_check_sk(known.sk) == 0);
    return 1;
}

#endif
