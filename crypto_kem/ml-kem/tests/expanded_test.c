/* Expanded keys give what plain keys give, and refuse what expanded.h says. */
#include "exchange.h"
#include "expanded.h"
#include "fips202.h"

static mlkem_expanded_public_key public_key;
static mlkem_expanded_secret_key secret_key;

static int test_bad_keys(void) {
    memset(&public_key, FILL, sizeof public_key);
    memset(&secret_key, FILL, sizeof secret_key);
    other = known;
    set_coefficient(other.pk, MLKEM_K * MLKEM_N - 1, MLKEM_Q);
    other.sk[MLKEM_DK_HASH] ^= 1;
    CHECK(mlkem_expand_public_key(&public_key, other.pk) == -1);
    CHECK(mlkem_expand_secret_key(&secret_key, other.sk) == -1);
    memcpy(other.sk + MLKEM_DK_EK, other.pk, MLKEM_EK_BYTES);
    sha3_256(other.sk + MLKEM_DK_HASH, other.pk, MLKEM_EK_BYTES);
    CHECK(crypto_kem_check_sk(other.sk) == 0 &&
          mlkem_expand_secret_key(&secret_key, other.sk) == -1);
    CHECK(is_untouched(&public_key, sizeof public_key));
    CHECK(is_untouched(&secret_key, sizeof secret_key));
    return 1;
}

static int test_same_results(void) {
    uint8_t plain[CRYPTO_BYTES];

    CHECK(mlkem_expand_public_key(&public_key, known.pk) == 0);
    CHECK(mlkem_expand_secret_key(&secret_key, known.sk) == 0);
    for (int drawn = 0; drawn < 2; drawn++) {
        memset(&other, FILL, sizeof other);
        CHECK((drawn ? mlkem_enc_expanded(other.ct, other.ss, &public_key)
                     : mlkem_enc_expanded_derand(other.ct, other.ss, &secret_key.public_key,
                                                 coins)) == 0);
        CHECK(memcmp(other.ct, known.ct, CRYPTO_CIPHERTEXTBYTES) == 0);
        CHECK(memcmp(other.ss, known.ss, CRYPTO_BYTES) == 0);
    }
    /* The valid ciphertext, and then one with a change in each part. */
    for (unsigned part = 0; part <= MLKEM_K + 1; part++) {
        other = known;
        if (part > 0) {
            other.ct[(part - 1) * MLKEM_U_BYTES] ^= 1;
        }
        memset(other.ss, 0, CRYPTO_BYTES);
        CHECK(crypto_kem_dec(plain, other.ct, known.sk) == 0);
        CHECK(mlkem_dec_expanded(other.ss, other.ct, &secret_key) == 0);
        CHECK(memcmp(other.ss, plain, CRYPTO_BYTES) == 0);
    }
    return 1;
}

static int test_refusals(void) {
    memset(&other, FILL, sizeof other);
    generator_fails = 1;
    CHECK(mlkem_enc_expanded(other.ct, other.ss, &public_key) == -1);
    generator_fails = 0;
    public_key.tag ^= 1;
    secret_key.public_key.tag ^= 0x100;
    CHECK(mlkem_enc_expanded(other.ct, other.ss, &public_key) == -1);
    CHECK(mlkem_dec_expanded(other.ss, known.ct, &secret_key) == -1);
    CHECK(is_untouched(&other, sizeof other));
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(known_exchange);
    RUN(bad_keys);
    RUN(same_results);
    RUN(refusals);
    return 0;
}
