/* expanded.h. Given no message, this expands a key pair in RAM and prints it. Given those bytes as
 * its message, it uses them where they lie, in read-only memory. Either way it prints the stack
 * that each operation took, and `pqcortex measure` can time them by the names below. */
#include "check.h"
#include "expanded.h"
#include "job.h"
#include "protocol.h"
#include "randombytes_source.h"

#define TIMED __attribute__((noinline, used))

typedef struct {
    meds_expanded_secret_key secret;
    meds_expanded_public_key public;
} key_pair;

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t sig[CRYPTO_BYTES], expected[CRYPTO_BYTES];
static const uint8_t message[32] = "thirty-two bytes to be signed";
static key_pair in_ram;
static const key_pair *keys = &in_ram;

TIMED int sign_after_init(meds_sign_state *state) {
    size_t length;

    meds_sign_update(state, message, sizeof message);
    return meds_sign_final(state, sig, &length);
}

TIMED int sign_expanded(const meds_expanded_secret_key *key) {
    meds_sign_state state;

    meds_sign_init_expanded(&state, key);
    return sign_after_init(&state);
}

TIMED int verify_expanded(const meds_expanded_public_key *key) {
    meds_verify_state state;

    meds_verify_init_expanded(&state, sig, sizeof sig, key);
    meds_verify_update(&state, message, sizeof message);
    return meds_verify_final(&state);
}

static int test_expanded(void) {
    size_t length;

    randombytes_seed(message, sizeof message);
    CHECK(crypto_sign_signature(expected, &length, message, sizeof message, sk) == 0);
    memset(sk, 0, sizeof sk);

    randombytes_seed(message, sizeof message);
    hal_spraystack();
    CHECK(sign_expanded(&keys->secret) == 0);
    send_figure("sign", "stack usage", hal_checkstack());
    CHECK(memcmp(sig, expected, sizeof sig) == 0);

    hal_spraystack();
    CHECK(verify_expanded(&keys->public) == 0);
    send_figure("verify", "stack usage", hal_checkstack());
    return 1;
}

/* A key of another layout or set, or one whose writing stopped short of its tag. */
static int test_foreign_keys(void) {
    in_ram.secret.tag.layout++;
    CHECK(sign_expanded(&in_ram.secret) == -1);
    in_ram.public.tag.set = UINT32_MAX;
    CHECK(verify_expanded(&in_ram.public) == -1);
    return 1;
}

int main(void) {
    job_reader job;
    job_record record;

    hal_setup(CLOCK_FAST);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    crypto_sign_keypair(pk, sk);
    if (record.message_bytes == 0) {
        meds_expand_secret_key(&in_ram.secret, sk);
        meds_expand_public_key(&in_ram.public, pk);
        send_hex((const uint8_t *)&in_ram, sizeof in_ram);
    } else {
        keys = (const key_pair *)(record.message + record.message_bytes - sizeof *keys);
        require((uintptr_t)keys % MEDS_ALIGN == 0, "the keys are not aligned");
    }
    RUN(expanded);
    if (keys == &in_ram) {
        RUN(foreign_keys);
    }
    return 0;
}
