/* What api.h promises beyond round trips: unaligned buffers, failure of randombytes, and spare bits
 * that fold into the low coefficients. */
#include "crypto_kem/exchanges.h"
#include "fips202.h"

#define SPARE_BITS (8 * BIKE_BYTES - BIKE_R)

static int test_aligned(void) {
    CHECK(crypto_kem_keypair(known.pk, known.sk) == 0);
    CHECK(crypto_kem_enc(known.ct, known.ss, known.pk) == 0);
    return 1;
}

/* Another encoding of the same polynomial: adds x^(r + k) + x^k for each bit k of the pattern. */
static void respell(uint8_t packed[BIKE_BYTES], unsigned pattern) {
    packed[0] ^= (uint8_t)pattern;
    packed[BIKE_BYTES - 1] ^= (uint8_t)(pattern << (8 - SPARE_BITS));
}

static int test_spare_bits_of_the_key(void) {
    for (unsigned k = 0; k < SPARE_BITS; k++) {
        other = known;
        respell(other.pk, 1u << k);
        CHECK(crypto_kem_enc(other.ct, other.ss, other.pk) == 0);
        CHECK(memcmp(other.ct, known.ct, CRYPTO_CIPHERTEXTBYTES) == 0);
        CHECK(memcmp(other.ss, known.ss, CRYPTO_BYTES) == 0);
    }
    return 1;
}

/* Whether other.ct decapsulates to K(first, other.ct). */
static int decapsulates_with(const uint8_t first[BIKE_SEED_BYTES]) {
    sha3_384incctx sponge;
    uint8_t digest[48];

    sha3_384_inc_init(&sponge);
    sha3_384_inc_absorb(&sponge, first, BIKE_SEED_BYTES);
    sha3_384_inc_absorb(&sponge, other.ct, CRYPTO_CIPHERTEXTBYTES);
    sha3_384_inc_finalize(digest, &sponge);
    return crypto_kem_dec(other.ss, other.ct, known.sk) == 0 &&
           memcmp(other.ss, digest, CRYPTO_BYTES) == 0;
}

static int test_spare_bits_of_the_ciphertext(void) {
    uint8_t m[BIKE_SEED_BYTES];

    CHECK(randombytes(m, sizeof m) == 0);
    other = known;
    respell(other.ct, (1u << SPARE_BITS) - 1);
    CHECK(decapsulates_with(m));
    other.ct[0] = known.ct[0];
    CHECK(decapsulates_with(known.sk + BIKE_SK_SIGMA));
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(aligned);
    RUN(unaligned);
    RUN(failing_generator);
    RUN(spare_bits_of_the_key);
    RUN(spare_bits_of_the_ciphertext);
    return 0;
}
