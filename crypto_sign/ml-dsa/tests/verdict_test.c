/* Signatures that break exactly one rule of verification, beside ones that just keep it.
 *
 * With t1 = 0, the verifier's w is A z whatever the challenge. So anyone can give any z and h the
 * c_tilde that fits them, and then only the rule under test can reject the signature. */
#include "check.h"
#include "reference.h"

static const uint8_t pk[CRYPTO_PUBLICKEYBYTES] = {1}, mu[MLDSA_MU_BYTES] = {2};
static uint8_t sig[CRYPTO_BYTES];
static uint8_t *const places = sig + MLDSA_SIG_H, *const ends = sig + MLDSA_SIG_H + MLDSA_OMEGA;
static polynomial z[L], w1[K];

static void start(void) {
    memset(sig, 0, sizeof sig);
    memset(z, 0, sizeof z);
    memset(w1, 0, sizeof w1);
}

/* Adds a hint to polynomial i. With z = 0, it turns that coefficient of w1 from 0 to m - 1. */
static void add_hint(size_t i, uint8_t place) {
    places[ends[K - 1]] = place;
    memset(ends + i, ends[K - 1] + 1, K - i);
    w1[i].at[place] = MLDSA_W1_VALUES - 1;
}

static int accepted(void) {
    shake256incctx hash;
    uint8_t packed[MLDSA_W1_BYTES];

    hash_start(&hash, mu, sizeof mu);
    for (size_t i = 0; i < K; i++) {
        SimpleBitPack(packed, &w1[i], MLDSA_W1_BITS);
        shake256_inc_absorb(&hash, packed, sizeof packed);
    }
    hash_finish(sig, MLDSA_C_TILDE_BYTES, &hash);
    for (size_t j = 0; j < L; j++) {
        BitPack(sig + MLDSA_SIG_Z(j), &z[j], MLDSA_GAMMA1, MLDSA_Z_BITS);
    }
    return crypto_sign_verify_extmu(sig, sizeof sig, mu, pk) == 0;
}

/* It also puts hints at the start of each polynomial, where w is now arbitrary. */
static int accepted_with_z(size_t j, size_t place, int32_t value) {
    start();
    z[j].at[place] = mod_q(value);
    for (size_t i = 0; i < K; i++) {
        for (uint8_t n = 0; n < MLDSA_OMEGA / K; n++) {
            add_hint(i, n);
        }
        plain_row(&w1[i], pk, i, z);
        for (size_t n = 0; n < N; n++) {
            w1[i].at[n] = UseHint(n < MLDSA_OMEGA / K, w1[i].at[n]);
        }
    }
    return accepted();
}

static int test_large_z(void) {
    const int32_t bound = MLDSA_GAMMA1 - MLDSA_BETA;

    CHECK(accepted_with_z(0, 0, bound - 1) && !accepted_with_z(0, 0, bound));
    CHECK(accepted_with_z(L - 1, N - 1, 1 - bound) && !accepted_with_z(L - 1, N - 1, -bound));
    return 1;
}

static int test_unordered_hints(void) {
    for (size_t i = 0; i < K - 1; i++) {
        start();
        add_hint(i, 255);
        add_hint(i + 1, 0); /* a new polynomial may start lower */
        add_hint(i + 1, 255);
        CHECK(accepted());
        places[1] = 255;
        places[2] = 0;
        CHECK(!accepted());
    }
    return 1;
}

/* A lax verifier might use the hint once or twice, so every value of w1 is tried there. */
static int test_repeated_hint(void) {
    start();
    add_hint(0, 7);
    CHECK(accepted());
    add_hint(0, 7);
    for (int32_t value = 0; value < MLDSA_W1_VALUES; value++) {
        w1[0].at[7] = value;
        CHECK(!accepted());
    }
    return 1;
}

static int test_falling_count(void) {
    start();
    add_hint(0, 0);
    CHECK(accepted());
    ends[K - 1] = 0;
    CHECK(!accepted());
    return 1;
}

static int test_excessive_count(void) {
    start();
    for (uint8_t n = 0; n < MLDSA_OMEGA; n++) {
        add_hint(0, n);
    }
    CHECK(accepted());
    add_hint(K - 1, MLDSA_OMEGA); /* its place is the first count, which is omega already */
    CHECK(!accepted());
    ends[K - 1] = 255;
    CHECK(!accepted());
    return 1;
}

static int test_padding(void) {
    start();
    add_hint(1, 3);
    CHECK(accepted());
    for (size_t at = 1; at < MLDSA_OMEGA; at++) {
        places[at] = 4;
        CHECK(!accepted());
        places[at] = 0;
    }
    return 1;
}

/* The signature stays valid but for one byte of c_tilde, since t1 = 0 hides the changed c. */
static int test_whole_challenge(void) {
    start();
    CHECK(accepted());
    for (size_t at = 0; at < MLDSA_C_TILDE_BYTES; at += MLDSA_C_TILDE_BYTES - 1) {
        sig[at] ^= 1;
        CHECK(crypto_sign_verify_extmu(sig, sizeof sig, mu, pk) == -1);
        sig[at] ^= 1;
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(large_z);
    RUN(unordered_hints);
    RUN(repeated_hint);
    RUN(falling_count);
    RUN(excessive_count);
    RUN(padding);
    RUN(whole_challenge);
    return 0;
}
