/* The promises of api.h. It also prints digests of its signatures, for comparison with an
 * outsider's. */
#include "fips202.h"
#include "randombytes_source.h"

#include "inputs.h"

static uint8_t sig[CRYPTO_BYTES + MESSAGE_BYTES];
static size_t length;
static shake256incctx signatures;

static int recorded(int status) {
    shake256_inc_absorb(&signatures, sig, CRYPTO_BYTES);
    return status == 0 && length == CRYPTO_BYTES;
}

static int send_digest(void) {
    uint8_t digest[16];

    shake256_inc_finalize(&signatures);
    shake256_inc_squeeze(digest, sizeof digest, &signatures);
    shake256_inc_init(&signatures);
    hal_write_hex(digest, sizeof digest);
    hal_send_str("");
    return 1;
}

static void give_rnd(uint8_t *out, size_t count) {
    memcpy(out, rnd, count);
}

static int test_contexts(void) {
    static uint8_t opened[MESSAGE_BYTES];

    CHECK(recorded(crypto_sign_signature_derand(sig, &length, NULL, 0, NULL, 0, NULL, secret_key)));
    CHECK(crypto_sign_verify(sig, CRYPTO_BYTES, NULL, 0, public_key) == 0);
    CHECK(crypto_sign_verify(sig, CRYPTO_BYTES - 1, NULL, 0, public_key) == -1);
    CHECK(crypto_sign_verify(sig, CRYPTO_BYTES + 1, NULL, 0, public_key) == -1);
    CHECK(crypto_sign_verify_ctx(sig, CRYPTO_BYTES, NULL, 0, context, 1, public_key) == -1);
    /* This length is 0 modulo 256. */
    CHECK(crypto_sign_verify_ctx(sig, CRYPTO_BYTES, NULL, 0, context, 256, public_key) == -1);

    randombytes_use(give_rnd);
    memcpy(sig, message, MESSAGE_BYTES);
    CHECK(crypto_sign_ctx(sig, &length, sig, MESSAGE_BYTES, context, 255, secret_key) == 0);
    CHECK(length == sizeof sig);
    CHECK(crypto_sign_open_ctx(opened, &length, sig, sizeof sig, context, 254, public_key) == -1);
    CHECK(length == 0 && opened[0] == 0);
    CHECK(crypto_sign_open_ctx(opened, &length, sig, sizeof sig, context, 255, public_key) == 0);
    CHECK(length == MESSAGE_BYTES && memcmp(opened, message, length) == 0);
    CHECK(recorded(
        crypto_sign_signature_ctx(sig, &length, message, MESSAGE_BYTES, context, 255, secret_key)));
    return send_digest();
}

static int test_internal(void) {
    CHECK(recorded(
        crypto_sign_signature_internal(sig, &length, message, MESSAGE_BYTES, NULL, secret_key)));
    CHECK(crypto_sign_verify_internal(sig, length, message, MESSAGE_BYTES, public_key) == 0);
    CHECK(crypto_sign_verify(sig, length, message, MESSAGE_BYTES, public_key) == -1);
    return send_digest();
}

/* Hash i + 1 gets a context of i bytes, and is hedged if i is odd. */
static int test_prehash(void) {
    for (size_t i = 0; i < PREHASH_SHAKE256; i++) {
        const prehash_function hash = (prehash_function)(i + 1);
        const size_t bytes = prehash_digest_bytes(hash);

        CHECK(recorded(crypto_sign_signature_prehash(sig, &length, message, bytes, hash, context, i,
                                                     i % 2 ? rnd : NULL, secret_key)));
        CHECK(crypto_sign_verify_prehash(sig, length, message, bytes, hash, context, i,
                                         public_key) == 0);
    }
    CHECK(crypto_sign_verify_prehash(sig, length, message, 64, PREHASH_SHA2_512, context, 11,
                                     public_key) == -1);
    CHECK(crypto_sign_verify_ctx(sig, length, message, 64, context, 11, public_key) == -1);
    return send_digest();
}

static int refused(int status) {
    const int empty = length == 0;

    length = 1;
    for (size_t i = 0; i < sizeof sig; i++) {
        CHECK(sig[i] == 0xA5);
    }
    return status == -1 && empty;
}

static int test_refusals(void) {
    memset(sig, 0xA5, sizeof sig);
    CHECK(refused(crypto_sign_ctx(sig, &length, message, 1, context, 256, secret_key)));
    CHECK(refused(crypto_sign_signature_ctx(sig, &length, message, 1, context, 256, secret_key)));
    CHECK(refused(
        crypto_sign_signature_derand(sig, &length, message, 1, context, 256, rnd, secret_key)));
    CHECK(refused(crypto_sign_signature_prehash(sig, &length, message, 32, PREHASH_SHA2_256,
                                                context, 256, rnd, secret_key)));
    CHECK(refused(crypto_sign_signature_prehash(sig, &length, message, 31, PREHASH_SHA2_256, NULL,
                                                0, rnd, secret_key)));
    CHECK(refused(crypto_sign_signature_prehash(sig, &length, message, 0, (prehash_function)13,
                                                NULL, 0, rnd, secret_key)));
    return 1;
}

int main(void) {
    make_inputs();
    shake256_inc_init(&signatures);
    RUN(contexts);
    RUN(internal);
    RUN(prehash);
    RUN(refusals);
    return 0;
}
