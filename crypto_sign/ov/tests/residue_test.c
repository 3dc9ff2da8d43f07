/* What key generation and signing leave on the stack must not depend on the secret. Unlike the
 * wiping check of `pqcortex ct`, this needs no emulator, so it also runs on the host. */
#include "api.h"
#include "check.h"
#include "ct.h"
#include "randombytes_source.h"

#define DEPTH (1 << 20) /* more than any set's stack */

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static uint8_t residue[DEPTH], earlier[DEPTH];
static volatile uint8_t secret;

/* The salt is public, and stays the same. */
static void fixed_bytes(uint8_t *out, size_t count) {
    memset(out, count == OV_SALT_BYTES ? 0 : secret, count);
}

/* Moves what lies below the caller's frame to `residue`, and leaves zeros there. */
static __attribute__((noinline)) void take_residue(void) {
    uint8_t dead[DEPTH];

    __asm__ volatile("" : "=m"(dead));
    memcpy(residue, dead, DEPTH);
    ct_wipe(dead, DEPTH);
}

static __attribute__((noinline)) int observe(int signing) {
    size_t length;
    int status = signing ? crypto_sign_keypair(pk, sk) : 0;

    take_residue();
    status |=
        signing ? crypto_sign_signature(sig, &length, sig, 0, sk) : crypto_sign_keypair(pk, sk);
    take_residue();
    return status;
}

/* The secret's number stays in memory, since callees would save a register on the stack. */
static int leaves_nothing(int signing) {
    for (secret = 0; secret < 4; secret++) {
        CHECK(observe(signing) == 0);
        CHECK(secret == 0 || memcmp(residue, earlier, DEPTH) == 0);
        memcpy(earlier, residue, DEPTH);
    }
    return 1;
}

static int test_keypair(void) {
    return leaves_nothing(0);
}

static int test_signing(void) {
    return leaves_nothing(1);
}

int main(void) {
    hal_setup(CLOCK_FAST);
    randombytes_use(fixed_bytes);
    RUN(keypair);
    RUN(signing);
    return 0;
}
