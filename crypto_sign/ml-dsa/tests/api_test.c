/* What api.h and pieces.h promise about refusals, overlaps and pieces, on unaligned buffers. It
 * brings its own randombytes. */
#include "check.h"
#include "pieces.h"
#include "randombytes.h"

enum {
    MESSAGE_BYTES = 300,
    TOO_LONG = MAX_CONTEXT_BYTES + 1,
    SIGNED_BYTES = CRYPTO_BYTES + MESSAGE_BYTES
};

static uint8_t space[1 + CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES + SIGNED_BYTES];
static uint8_t *const pk = space + 1, *const sk = space + 1 + CRYPTO_PUBLICKEYBYTES;
static uint8_t *const sm = space + sizeof space - SIGNED_BYTES;
static uint8_t m[MESSAGE_BYTES], sig[CRYPTO_BYTES], opened[MESSAGE_BYTES];
static const uint8_t ctx[TOO_LONG] = "a context", entropy[32] = "thirty-two bytes, none random";
static int generator_status;
static size_t length;
static mldsa_state state;

int randombytes(uint8_t *out, size_t count) {
    memcpy(out, entropy, count);
    return generator_status;
}

/* Whether a call failed and zeroed the length, which is then spoilt for the next call. */
static int refused(int status) {
    const int zeroed = length == 0;

    length = 1;
    return status == -1 && zeroed;
}

static int test_failing_generator(void) {
    generator_status = -1;
    CHECK(crypto_sign_keypair(pk, sk) == -1);
    for (size_t at = 0; at < sizeof space; at++) {
        CHECK(space[at] == 0);
    }
    memcpy(sm, m, sizeof m);
    length = 1;
    CHECK(refused(crypto_sign(sm, &length, sm, sizeof m, sk)) && memcmp(sm, m, sizeof m) == 0);
    CHECK(mldsa_sign_init(&state, NULL, 0, sk) == 0);
    CHECK(refused(mldsa_sign_final(&state, sig, &length)));
    generator_status = 0;
    return 1;
}

/* It leaves a signed message in sm, and its signature in sig. */
static int test_attached(void) {
    CHECK(crypto_sign_keypair(pk, sk) == 0);
    CHECK(crypto_sign_ctx(sm, &length, sm, sizeof m, ctx, 9, sk) == 0 && length == SIGNED_BYTES);
    CHECK(crypto_sign_signature_derand(sig, &length, m, sizeof m, ctx, 9, entropy, sk) == 0);
    CHECK(length == CRYPTO_BYTES && memcmp(sig, sm, sizeof sig) == 0);
    CHECK(refused(crypto_sign_open(opened, &length, sm, SIGNED_BYTES, pk)) && opened[1] == 0);
    CHECK(refused(crypto_sign_open_ctx(opened, &length, sm, CRYPTO_BYTES - 1, ctx, 9, pk)));
    CHECK(crypto_sign_open_ctx(opened, &length, sm, SIGNED_BYTES, ctx, 9, pk) == 0);
    CHECK(length == sizeof m && memcmp(opened, m, sizeof m) == 0);
    return 1;
}

static int verify_in_pieces(size_t siglen, size_t mlen) {
    mldsa_verify_init(&state, ctx, 9, pk);
    for (size_t at = 0; at < mlen; at++) {
        mldsa_update(&state, m + at, 1);
    }
    return mldsa_verify_final(&state, sm, siglen);
}

static int test_pieces(void) {
    uint8_t mu[MLDSA_MU_BYTES];

    CHECK(mldsa_sign_init(&state, ctx, 9, sk) == 0 && mldsa_update(&state, m, 61) == 0);
    CHECK(mldsa_update(&state, NULL, 0) == 0 && mldsa_update(&state, m + 61, sizeof m - 61) == 0);
    memset(sig, 0, sizeof sig);
    CHECK(mldsa_sign_final(&state, sig, &length) == 0 && memcmp(sig, sm, sizeof sig) == 0);
    CHECK(refused(mldsa_sign_final(&state, sig, &length)) && mldsa_update(&state, m, 1) == -1);

    CHECK(verify_in_pieces(CRYPTO_BYTES, sizeof m) == 0);
    CHECK(mldsa_verify_final(&state, sm, CRYPTO_BYTES) == -1);
    CHECK(verify_in_pieces(CRYPTO_BYTES, sizeof m - 1) == -1);

    CHECK(mldsa_verify_init(&state, ctx, 9, pk) == 0 && mldsa_update(&state, m, sizeof m) == 0);
    CHECK(mldsa_mu_final(&state, mu) == 0 && mldsa_mu_final(&state, mu) == -1);
    CHECK(crypto_sign_verify_extmu(sm, CRYPTO_BYTES, mu, pk) == 0);
    CHECK(crypto_sign_verify_extmu(sm, CRYPTO_BYTES + 1, mu, pk) == -1);

    CHECK(mldsa_verify_init(&state, ctx, 9, pk) == 0 &&
          refused(mldsa_sign_final(&state, sig, &length)));
    CHECK(mldsa_sign_init(&state, ctx, 9, sk) == 0 && mldsa_update(&state, m, sizeof m) == 0);
    CHECK(mldsa_verify_final(&state, sm, CRYPTO_BYTES) == -1);
    return 1;
}

static int test_lengths(void) {
    for (size_t siglen = CRYPTO_BYTES - 1; siglen <= CRYPTO_BYTES + 1; siglen += 2) {
        CHECK(crypto_sign_verify_ctx(sm, siglen, m, sizeof m, ctx, 9, pk) == -1);
        CHECK(verify_in_pieces(siglen, sizeof m) == -1);
    }
    CHECK(refused(crypto_sign_signature_ctx(sig, &length, m, sizeof m, ctx, TOO_LONG, sk)));
    CHECK(refused(
        crypto_sign_signature_prehash(sig, &length, m, 31, PREHASH_SHA2_256, NULL, 0, NULL, sk)));
    CHECK(refused(crypto_sign_signature_prehash(sig, &length, m, 32, PREHASH_SHAKE256 + 1, NULL, 0,
                                                NULL, sk)));

    /* A length of 256 must not pass for 0. */
    CHECK(crypto_sign_signature(sig, &length, m, sizeof m, sk) == 0);
    CHECK(crypto_sign_verify_ctx(sig, length, m, sizeof m, ctx, TOO_LONG, pk) == -1);
    CHECK(mldsa_verify_init(&state, NULL, 0, pk) == 0 &&
          mldsa_verify_init(&state, ctx, TOO_LONG, pk) == -1);
    CHECK(mldsa_update(&state, m, sizeof m) == -1 && mldsa_verify_final(&state, sig, length) == -1);
    CHECK(mldsa_sign_init(&state, ctx, TOO_LONG, sk) == -1 &&
          refused(mldsa_sign_final(&state, sig, &length)));
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    for (size_t at = 0; at < sizeof m; at++) {
        m[at] = (uint8_t)at;
    }
    RUN(failing_generator);
    RUN(attached);
    RUN(pieces);
    RUN(lengths);
    return 0;
}
