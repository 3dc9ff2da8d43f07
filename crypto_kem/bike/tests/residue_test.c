/* No operation leaves a secret on the stack: see harness/residue.h. */
#include "api.h"
#include "randombytes_source.h"
#include "residue.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES];

static void secret_bytes(uint8_t *out, size_t count) {
    memset(out, secret, count);
}

static int generate(void) {
    return crypto_kem_keypair(pk, sk);
}

static int encapsulate(void) {
    return crypto_kem_enc(ct, ss, pk);
}

static int decapsulate(void) {
    return crypto_kem_dec(ss, ct, sk);
}

static int test_keypair(void) {
    return leaves_nothing(NULL, generate);
}

static int test_encaps(void) {
    return leaves_nothing(NULL, encapsulate);
}

static int test_decaps(void) {
    return leaves_nothing(generate, decapsulate);
}

int main(void) {
    hal_setup(CLOCK_FAST);
    randombytes_use(secret_bytes);
    RUN(keypair);
    RUN(encaps);
    RUN(decaps);
    return 0;
}
