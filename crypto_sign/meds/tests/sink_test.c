/* The calls of expanded.h that write through a sink. */
#include "check.h"
#include "expanded.h"

/* What expansion may hold on the stack besides one code: a codeword, a sponge and frames. */
#define SPARE_STACK (MEDS_MN * sizeof(fq) + 4096)

typedef int expander(sink *out, const uint8_t *key);

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static meds_expanded_secret_key secret_key;
static meds_expanded_public_key public_key;
static uint8_t written[sizeof secret_key + sizeof public_key];

/* Counts its calls, and fails the one with the given number alone. */
typedef struct {
    sink sink;
    unsigned calls, failing_call;
} failing_sink;

static int fail_once(sink *self, const uint8_t *bytes, size_t count) {
    failing_sink *failing = (failing_sink *)self;
    (void)bytes, (void)count;
    return ++failing->calls == failing->failing_call ? 7 : 0;
}

/* The painted stack shows up any byte of a code that is sent without being set. */
static int writes(expander *expand, const uint8_t *key, const void *expected, size_t bytes) {
    memory_sink memory;

    hal_spraystack();
    CHECK(expand(memory_sink_open(&memory, written, bytes), key) == 0);
    CHECK(hal_checkstack() <= sizeof(code) + SPARE_STACK);
    CHECK(memory.room == 0 && memcmp(written, expected, bytes) == 0);
    CHECK(expand(memory_sink_open(&memory, written, bytes - 1), key) == -1);
    return 1;
}

static int stops_at_any_failure(expander *expand, const uint8_t *key) {
    failing_sink sound = {{fail_once}, 0, 0};

    CHECK(expand(&sound.sink, key) == 0);
    for (unsigned call = 1; call <= sound.calls; call++) {
        failing_sink failing = {{fail_once}, 0, call};
        CHECK(expand(&failing.sink, key) == -1 && failing.calls == call);
    }
    return 1;
}

static int test_same_bytes(void) {
    return writes(meds_expand_secret_key_to_sink, sk, &secret_key, sizeof secret_key) &&
           writes(meds_expand_public_key_to_sink, pk, &public_key, sizeof public_key);
}

static int test_failing_sink(void) {
    return stops_at_any_failure(meds_expand_secret_key_to_sink, sk) &&
           stops_at_any_failure(meds_expand_public_key_to_sink, pk);
}

int main(void) {
    hal_setup(CLOCK_FAST);
    crypto_sign_keypair(pk, sk);
    meds_expand_secret_key(&secret_key, sk);
    meds_expand_public_key(&public_key, pk);
    RUN(same_bytes);
    RUN(failing_sink);
    return 0;
}
