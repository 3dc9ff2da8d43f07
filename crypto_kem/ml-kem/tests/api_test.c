/* What api.h promises beyond round trips. */
#include "exchange.h"
#include "fips202.h"

#define COEFFICIENTS (MLKEM_K * MLKEM_N)

/* This also shows that the calls with and without coins agree. */
static int test_unaligned_and_checked(void) {
    CHECK(test_unaligned() && crypto_kem_check_sk(other.sk + 3) == 0);
    return 1;
}

/* Every position, among neighbours that are all 0 or all q - 1. The seed rho is no coefficient. */
static int test_modulus(void) {
    static const uint16_t too_large[] = {MLKEM_Q, 0xd80, 0xe00, 0xfff};

    memset(&other, FILL, sizeof other);
    memset(other.pk + MLKEM_EK_RHO, 0xff, MLKEM_SEED_BYTES);
    for (unsigned around = 0; around < MLKEM_Q; around += MLKEM_Q - 1) {
        for (unsigned i = 0; i < COEFFICIENTS; i++) {
            set_coefficient(other.pk, i, around);
        }
        CHECK(crypto_kem_check_pk(other.pk) == 0);
        for (unsigned i = 0; i < COEFFICIENTS; i++) {
            set_coefficient(other.pk, i, MLKEM_Q);
            CHECK(crypto_kem_enc(other.ct, other.ss, other.pk) == -1);
            set_coefficient(other.pk, i, too_large[i / 32 % 4]);
            CHECK(crypto_kem_check_pk(other.pk) == -1);
            set_coefficient(other.pk, i, around);
        }
    }
    set_coefficient(other.pk, COEFFICIENTS - 1, MLKEM_Q);
    CHECK(crypto_kem_enc_derand(other.ct, other.ss, other.pk, coins) == -1);
    CHECK(is_untouched(other.ct, sizeof other.ct) && is_untouched(other.ss, sizeof other.ss));
    return 1;
}

static int check_with_flip(size_t byte) {
    other = known;
    other.sk[byte] ^= (uint8_t)(1 << byte % 8);
    return crypto_kem_check_sk(other.sk);
}

static int test_wrong_hash(void) {
    for (size_t byte = MLKEM_DK_HASH - 1; byte < MLKEM_DK_Z; byte++) {
        CHECK(check_with_flip(byte) == -1);
    }
    CHECK(check_with_flip(MLKEM_DK_EK) == -1);
    CHECK(check_with_flip(MLKEM_DK_EK - 1) == 0 && check_with_flip(MLKEM_DK_Z) == 0);
    return 1;
}

/* ByteDecode_12 reduces, so a secret coefficient may be stored with q added. */
static int test_unreduced_secret(void) {
    other = known;
    for (unsigned i = 0; i < COEFFICIENTS; i++) {
        if (coefficient(other.sk, i) + MLKEM_Q < 4096) {
            set_coefficient(other.sk, i, coefficient(other.sk, i) + MLKEM_Q);
        }
    }
    CHECK(memcmp(other.sk, known.sk, MLKEM_DK_EK) != 0);
    memset(other.ss, 0, CRYPTO_BYTES);
    CHECK(crypto_kem_dec(other.ss, known.ct, other.sk) == 0);
    CHECK(memcmp(other.ss, known.ss, CRYPTO_BYTES) == 0);
    return 1;
}

/* The lowest bit of a coefficient does not change the message, so only the comparison of
 * ciphertexts can see it. Every 32 bits of the ciphertext get such a change. */
static int test_implicit_rejection(void) {
    uint8_t input[MLKEM_SEED_BYTES + CRYPTO_CIPHERTEXTBYTES], expected[CRYPTO_BYTES];
    uint8_t *const ct = input + MLKEM_SEED_BYTES;

    memcpy(input, known.sk + MLKEM_DK_Z, MLKEM_SEED_BYTES);
    for (unsigned bit = 0; bit < 8 * CRYPTO_CIPHERTEXTBYTES;) {
        memcpy(ct, known.ct, CRYPTO_CIPHERTEXTBYTES);
        ct[bit / 8] ^= (uint8_t)(1 << bit % 8);
        shake256(expected, sizeof expected, input, sizeof input);
        CHECK(crypto_kem_dec(other.ss, ct, known.sk) == 0);
        CHECK(memcmp(other.ss, expected, CRYPTO_BYTES) == 0);
        for (const unsigned word = bit / 32; bit / 32 == word;) {
            bit += bit < 8 * MLKEM_CT_V ? MLKEM_DU : MLKEM_DV;
        }
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(known_exchange);
    RUN(unaligned_and_checked);
    RUN(failing_generator);
    RUN(modulus);
    RUN(wrong_hash);
    RUN(unreduced_secret);
    RUN(implicit_rejection);
    return 0;
}
