/* What key generation and signing leave on the stack must not depend on the secret. */
#include "api.h"
#include "randombytes_source.h"
#include "residue.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];

/* The salt is public, and stays the same. */
static void fixed_bytes(uint8_t *out, size_t count) {
    memset(out, count == OV_SALT_BYTES ? 0 : secret, count);
}

static int keypair(void) {
    return crypto_sign_keypair(pk, sk);
}

static int sign(void) {
    size_t length;

    return crypto_sign_signature(sig, &length, sig, 0, sk);
}

static int test_keypair(void) {
    return leaves_nothing(NULL, keypair);
}

static int test_signing(void) {
    return leaves_nothing(keypair, sign);
}

int main(void) {
    hal_setup(CLOCK_FAST);
    randombytes_use(fixed_bytes);
    RUN(keypair);
    RUN(signing);
    return 0;
}
