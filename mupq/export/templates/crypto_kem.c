/* Makes keys, encapsulates and decapsulates, and sees a changed ciphertext give another secret. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "api.h"

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];
static uint8_t ciphertext[CRYPTO_CIPHERTEXTBYTES], sent[CRYPTO_BYTES], received[CRYPTO_BYTES];

static int fail(const char *step) {
    printf("FAILED: %s\n", step);
    return 1;
}

static int secrets_agree(void) {
    return crypto_kem_dec(received, ciphertext, secret_key) == 0 &&
           memcmp(sent, received, sizeof sent) == 0;
}

int main(void) {
    if (crypto_kem_keypair(public_key, secret_key) != 0) {
        return fail("making keys");
    }
    if (crypto_kem_enc(ciphertext, sent, public_key) != 0) {
        return fail("encapsulating");
    }
    if (!secrets_agree()) {
        return fail("decapsulating");
    }

    ciphertext[0] ^= 1;
    if (secrets_agree()) {
        return fail("a changed ciphertext gave the same secret");
    }
    puts("secrets agree, changed ciphertext rejected");
    return 0;
}
