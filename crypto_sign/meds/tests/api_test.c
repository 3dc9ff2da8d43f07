/* What api.h promises beyond round trips: unaligned buffers, failure of randombytes, and a stack
 * with no seed left on it. It brings its own randombytes. */
#include "api.h"
#include "check.h"
#include "fips202.h"
#include "randombytes.h"
#include "xof.h"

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

/* Runs `operation` and looks through the stack that it used. Inlined, so that no frame of this
 * search lands on what it searches. */
static inline __attribute__((always_inline)) int leaves_behind(void (*operation)(void),
                                                               const uint8_t *secrets[2]) {
    hal_spraystack();
    operation();
    const volatile uint8_t *top = (const uint8_t *)__builtin_frame_address(0);
    const volatile uint8_t *at = top - hal_checkstack() - 256;

    for (; at + 8 <= top; at++) {
        for (size_t which = 0; which < 2; which++) {
            size_t same = 0;
            while (same < 8 && at[same] == secrets[which][same]) {
                same++;
            }
            if (same == 8) {
                return 1;
            }
        }
    }
    return 0;
}

static __attribute__((noinline)) void make_keys(void) {
    crypto_sign_keypair(pk, sk);
}

static __attribute__((noinline)) void sign_in_place(void) {
    size_t length;

    crypto_sign(sm, &length, sm, MESSAGE_BYTES, sk);
}

static __attribute__((noinline)) void forget_to_wipe(void) {
    volatile uint8_t copy[512];

    for (size_t i = 0; i < sizeof copy; i++) {
        copy[i] = entropy[i % sizeof entropy];
    }
}

static int test_wiping(void) {
    /* From the same entropy, key generation draws (seed of G_0, sigma) and signing (root, salt). */
    static uint8_t drawn[2 * MEDS_KEY_SEED_BYTES];
    static const uint8_t *key_seeds[2] = {entropy, drawn + MEDS_KEY_SEED_BYTES};
    static const uint8_t *signer_seeds[2] = {entropy, drawn};

    shake256(drawn, sizeof drawn, entropy, sizeof entropy);
    CHECK(leaves_behind(forget_to_wipe, key_seeds));
    CHECK(!leaves_behind(make_keys, key_seeds));
    /* Here the root starts as the seed of G_0 does, which is public, so that one is changed. */
    sk[MEDS_SK_CODE_SEED] ^= 1;
    CHECK(!leaves_behind(sign_in_place, signer_seeds));
    sk[MEDS_SK_CODE_SEED] ^= 1;
    return 1;
}

static int test_detached(void) {
    uint8_t opened[MESSAGE_BYTES] = {0};
    size_t length;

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
    RUN(wiping);
    RUN(detached);
    return 0;
}
