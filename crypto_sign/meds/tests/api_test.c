/* What api.h promises beyond round trips: unaligned buffers, and failure of randombytes. It
 * brings its own randombytes. */
#include "api.h"
#include "check.h"
#include "randombytes.h"

#define MESSAGE_BYTES 40

static uint8_t pk_space[1 + CRYPTO_PUBLICKEYBYTES], sk_space[1 + CRYPTO_SECRETKEYBYTES];
static uint8_t sm_space[1 + CRYPTO_BYTES + MESSAGE_BYTES];
static uint8_t *const pk = pk_space + 1, *const sk = sk_space + 1, *const sm = sm_space + 1;
static const uint8_t message[MESSAGE_BYTES] = "a message that is signed where it lies";
static const uint8_t entropy[MEDS_KEY_SEED_BYTES] = "thirty-two bytes, none random";
static int generator_status;

int randombytes(uint8_t *out, size_t count) {
    memcpy(out, entropy, count);
    return generator_status;
}

static int all_zero(const volatile uint8_t *bytes, size_t count) {
    uint8_t any = 0;

    while (count-- > 0) {
        any |= *bytes++;
    }
    return any == 0;
}

static int test_failing_generator(void) {
    size_t length = 1;

    generator_status = -1;
    CHECK(crypto_sign_keypair(pk, sk) == -1);
    CHECK(all_zero(pk, CRYPTO_PUBLICKEYBYTES) && all_zero(sk, CRYPTO_SECRETKEYBYTES));
    memcpy(sm, message, MESSAGE_BYTES);
    CHECK(crypto_sign(sm, &length, sm, MESSAGE_BYTES, sk) == -1);
    CHECK(length == 0 && memcmp(sm, message, MESSAGE_BYTES) == 0);
    generator_status = 0;
    return 1;
}

static int test_detached(void) {
    uint8_t opened[MESSAGE_BYTES] = {0};
    size_t length;

    CHECK(crypto_sign_keypair(pk, sk) == 0);
    CHECK(crypto_sign_signature(sm, &length, message, MESSAGE_BYTES, sk) == 0);
    CHECK(length == CRYPTO_BYTES);
    CHECK(crypto_sign_verify(sm, length, message, MESSAGE_BYTES, pk) == 0);
    CHECK(crypto_sign_verify(sm, length - 1, message, MESSAGE_BYTES, pk) == -1);
    CHECK(crypto_sign_verify(sm, length + 1, message, MESSAGE_BYTES, pk) == -1);

    /* Zero responses are singular. Rejection releases nothing. */
    memset(sm, 0, MEDS_SIG_PATH);
    memcpy(sm + CRYPTO_BYTES, message, MESSAGE_BYTES);
    CHECK(crypto_sign_open(opened, &length, sm, CRYPTO_BYTES + MESSAGE_BYTES, pk) == -1);
    CHECK(length == 0 && all_zero(opened, sizeof opened));
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(failing_generator);
    RUN(detached);
    return 0;
}
