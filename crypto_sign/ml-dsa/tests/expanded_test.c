/* expanded.h gives what api.h gives. Each iteration (300 with no job) signs another 59-byte
 * message, and `pqcortex measure` can time the calls by their names. It prints the stack that they
 * took. */
#include "check.h"
#include "expanded.h"
#include "job.h"
#include "protocol.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t sig[CRYPTO_BYTES], expected[CRYPTO_BYTES], m[59];
static const uint8_t seed[CRYPTO_SEEDBYTES] = {1}, ctx[MAX_CONTEXT_BYTES + 1] = "a context";
static mldsa_expanded_secret_key secret;
static mldsa_expanded_public_key public;
static size_t length;

static int sign(size_t ctxlen) {
    return mldsa_sign_expanded(sig, &length, m, sizeof m, ctx, ctxlen, seed, &secret);
}

static int verify(size_t siglen, size_t ctxlen) {
    return mldsa_verify_expanded(sig, siglen, m, sizeof m, ctx, ctxlen, &public);
}

static int test_many_messages(void) {
    job_reader job;

    job_open(&job, 300);
    for (uint32_t i = 0; i < job.iterations; i++) {
        memcpy(m, &i, sizeof i);
        CHECK(sign(0) == 0 && verify(length, 0) == 0);
    }
    return 1;
}

static int test_same_results(void) {
    CHECK(crypto_sign_signature_derand(expected, &length, m, sizeof m, ctx, 9, seed, sk) == 0);
    memset(sk, 0, sizeof sk);
    hal_spraystack();
    CHECK(sign(9) == 0);
    send_figure("sign", "stack usage", hal_checkstack());
    CHECK(length == sizeof sig && memcmp(sig, expected, sizeof sig) == 0);
    hal_spraystack();
    CHECK(verify(length, 9) == 0);
    send_figure("verify", "stack usage", hal_checkstack());

    CHECK(verify(length, 8) == -1 && verify(length - 1, 9) == -1 && verify(length + 1, 9) == -1);
    sig[MLDSA_SIG_Z(1)] ^= 1;
    CHECK(verify(length, 9) == -1);
    return 1;
}

/* A long context, and a key of another layout or one whose writing stopped short of its tag. */
static int test_refusals(void) {
    CHECK(sign(sizeof ctx) == -1 && length == 0);
    CHECK(sign(0) == 0 && verify(length, sizeof ctx) == -1);
    public.tag = UINT32_MAX;
    CHECK(verify(length, 0) == -1);
    secret.tag++;
    CHECK(sign(0) == -1 && length == 0);
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    crypto_sign_seed_keypair(pk, sk, seed);
    mldsa_expand_secret_key(&secret, sk);
    mldsa_expand_public_key(&public, pk);
    RUN(many_messages);
    RUN(same_results);
    RUN(refusals);
    return 0;
}
