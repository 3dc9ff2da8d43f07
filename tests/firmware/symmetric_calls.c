/* What the outputs of SHA-2, cSHAKE and AES do not show: sizes, wiping, the calling convention. */
#include "aes-publicinputs.h"
#include "calls.h"
#include "nistseedexpander.h"
#include "sha2.h"
#include "sp800-185.h"

/* The last block must hold secret bytes: one of padding alone would overwrite any leak. */
#define HASHED_BYTES 230

static const uint8_t nonce[AESCTR_NONCEBYTES];
static aes256ctx aes;

static NOINLINE void hash256(void) {
    sha256(output, secret, HASHED_BYTES);
}
static NOINLINE void hash512(void) {
    sha512(output, secret, HASHED_BYTES);
}
static NOINLINE void customised(void) {
    cshake256(output, 299, nonce, 3, nonce, 5, secret, 299);
}
static NOINLINE void expand_key(void) {
    aes256_ecb_keyexp(&aes, secret);
}
static NOINLINE void ecb(void) {
    expand_key();
    aes256_ecb(output, secret, 3, &aes);
}
static NOINLINE void ctr(void) {
    expand_key();
    aes256_ctr(output, 50, nonce, &aes);
}
static NOINLINE void long_ctr(void) {
    static uint8_t stream[1111];
    static aes128ctx state;

    aes128_ctr_keyexp(&state, secret);
    aes128_ctr(stream, sizeof stream, nonce, &state);
}
static NOINLINE void expand_192(void) {
    static aes192ctx state;

    aes192_ecb_keyexp(&state, secret);
}
static NOINLINE void expand_seed(void) {
    static AES_XOF_struct state;

    seedexpander_init(&state, secret, nonce, 1000);
    seedexpander(&state, output, 50);
}

/* It wipes nothing, which makes it the planted fault. */
static NOINLINE void public_ctr(void) {
    aes128ctx_publicinputs state;

    aes128_ctr_keyexp_publicinputs(&state, secret);
    aes128_ctr_publicinputs(output, 50, nonce, &state);
}

/* Also compares the output with that on an aligned stack. */
static int keeps_the_convention(void (*function)(void)) {
    uint8_t expected[sizeof output];

    memset(output, 0, sizeof output);
    function();
    memcpy(expected, output, sizeof output);
    memset(output, 0, sizeof output);
    return registers_are_preserved(function) && !memcmp(expected, output, sizeof output);
}

#define CHECK(function)                                                                            \
    report("wipe-" #function, stack_is_wiped(function));                                           \
    report("convention-" #function, keeps_the_convention(function))

int main(void) {
    hal_setup(CLOCK_FAST);
    report("sizes", sizeof(sha256ctx) == 40 && sizeof(sha512ctx) == 72 &&
                        sizeof(aes128ctx) == 352 && sizeof(aes256ctx) == 480);
    CHECK(hash256);
    CHECK(hash512);
    CHECK(customised);
    CHECK(expand_key);
    CHECK(ecb);
    CHECK(ctr);
    CHECK(long_ctr);
    CHECK(expand_192);
    CHECK(expand_seed);
    report("convention-public_ctr", keeps_the_convention(public_ctr));
    report("planted-wipe", stack_is_wiped(public_ctr));
    report("planted-convention", keeps_the_convention(clobber_a_register));
    return 0;
}
