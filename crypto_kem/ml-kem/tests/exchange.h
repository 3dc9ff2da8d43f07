/* What the tests of api.h and expanded.h share: one known exchange, and a randombytes that gives
 * its coins or fails. */
#ifndef MLKEM_EXCHANGE_H
#define MLKEM_EXCHANGE_H

#include "api.h"
#include "check.h"
#include "randombytes.h"

#define FILL 0xA5

/* Each buffer starts on a word, and has room to start later. */
typedef struct {
    _Alignas(4) uint8_t pk[CRYPTO_PUBLICKEYBYTES + 8];
    uint8_t sk[CRYPTO_SECRETKEYBYTES + 8];
    uint8_t ct[CRYPTO_CIPHERTEXTBYTES + 8];
    uint8_t ss[CRYPTO_BYTES + 8];
} buffers;

static buffers known, other;
static uint8_t coins[64]; /* encapsulation takes the first 32 */
static int generator_fails;

int randombytes(uint8_t *out, size_t count) {
    memcpy(out, coins, count);
    return generator_fails ? -1 : 0;
}

static int is_untouched(const void *memory, size_t count) {
    const uint8_t *bytes = memory;

    return bytes[0] == FILL && memcmp(bytes, bytes + 1, count - 1) == 0;
}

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
    for (size_t i = 0; i < sizeof coins; i++) {
        coins[i] = (uint8_t)(29 * i + 1);
    }
    CHECK(crypto_kem_keypair_derand(known.pk, known.sk, coins) == 0);
    CHECK(crypto_kem_enc_derand(known.ct, known.ss, known.pk, coins) == 0);
    CHECK(crypto_kem_check_pk(known.pk) == 0 && crypto_kem_check_sk(known.sk) == 0);
    return 1;
}

#endif
