/* A libFuzzer target for any KEM. An input is a public key, a secret key and a ciphertext, none of
 * which need be valid. Whatever the key, two ciphertexts must not give one secret. */
#include <assert.h>
#include <stdlib.h>

#include "scheme.h"

/* The next bytes in a block of their exact size, so that AddressSanitizer sees any step outside. */
static uint8_t *take(const uint8_t **data, size_t count) {
    *data += count;
    return memcpy(malloc(count), *data - count, count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < (CRYPTO_PUBLICKEYBYTES) + (CRYPTO_SECRETKEYBYTES) + (CRYPTO_CIPHERTEXTBYTES)) {
        return 0;
    }
    uint8_t *public_key = take(&data, CRYPTO_PUBLICKEYBYTES);
    uint8_t *secret_key = take(&data, CRYPTO_SECRETKEYBYTES);
    uint8_t *ciphertext = take(&data, CRYPTO_CIPHERTEXTBYTES);
    uint8_t first[CRYPTO_BYTES], second[CRYPTO_BYTES];

    int refused = crypto_kem_dec(first, ciphertext, secret_key);
    ciphertext[size % (CRYPTO_CIPHERTEXTBYTES)] ^= 1;
    refused |= crypto_kem_dec(second, ciphertext, secret_key);
    assert(refused || memcmp(first, second, CRYPTO_BYTES) != 0);
    (void)crypto_kem_enc(ciphertext, first, public_key);

    free(public_key);
    free(secret_key);
    free(ciphertext);
    return 0;
}
