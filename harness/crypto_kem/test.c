/* Round trips and rejections. Each iteration costs one key pair, one encapsulation and four
 * decapsulations, and holds one of each buffer. */
#include "../watched.h"

#include "checked.h"

#define DEFAULT_ITERATIONS 10

enum buffer_id { PUBLIC_KEY, SECRET_KEY, CIPHERTEXT, SENT_SECRET, RECEIVED_SECRET };

static int decapsulate(void) {
    fill_with_another_secret(data_of(RECEIVED_SECRET), data_of(SENT_SECRET));
    before_call();
    int status = crypto_kem_dec(data_of(RECEIVED_SECRET), data_of(CIPHERTEXT), data_of(SECRET_KEY));
    after_call("crypto_kem_dec", 1u << RECEIVED_SECRET);
    return status;
}

static void check_round_trip(void) {
    for (int which = 0; which < WATCHED_BUFFERS; which++) {
        guard_scrub(&buffers[which]);
    }
    before_call();
    int status = crypto_kem_keypair(data_of(PUBLIC_KEY), data_of(SECRET_KEY));
    after_call("crypto_kem_keypair", 1u << PUBLIC_KEY | 1u << SECRET_KEY);
    check_keypair(status);

    before_call();
    status = crypto_kem_enc(data_of(CIPHERTEXT), data_of(SENT_SECRET), data_of(PUBLIC_KEY));
    after_call("crypto_kem_enc", 1u << CIPHERTEXT | 1u << SENT_SECRET);
    check_encapsulated(status);

    check_decapsulated(decapsulate(), data_of(RECEIVED_SECRET), data_of(SENT_SECRET));
}

/* A KEM may reject aloud or in silence, so the status says nothing. */
static void expect_another_secret(const char *input) {
    hal_set_failure_context(input);
    decapsulate();
    require(memcmp(data_of(RECEIVED_SECRET), data_of(SENT_SECRET), CRYPTO_BYTES) != 0,
            "crypto_kem_dec gave the sender's secret");
    hal_set_failure_context(NULL);
}

/* Both changes are undone. The flipped bit is the first, since a later one may be padding. */
static void check_wrong_ciphertexts(void) {
    uint8_t valid[CRYPTO_CIPHERTEXTBYTES];
    memcpy(valid, data_of(CIPHERTEXT), sizeof valid);
    if (thorough) {
        data_of(CIPHERTEXT)[0] ^= 1;
        expect_another_secret("a changed ciphertext");
    }
    randombytes(data_of(CIPHERTEXT), sizeof valid);
    expect_another_secret("a random ciphertext");
    memcpy(data_of(CIPHERTEXT), valid, sizeof valid);
}

int main(void) {
    uint8_t public_key[GUARDED_BYTES(CRYPTO_PUBLICKEYBYTES)] WORD_ALIGNED;
    uint8_t secret_key[GUARDED_BYTES(CRYPTO_SECRETKEYBYTES)] WORD_ALIGNED;
    uint8_t ciphertext[GUARDED_BYTES(CRYPTO_CIPHERTEXTBYTES)] WORD_ALIGNED;
    uint8_t sent[GUARDED_BYTES(CRYPTO_BYTES)] WORD_ALIGNED;
    uint8_t received[GUARDED_BYTES(CRYPTO_BYTES)] WORD_ALIGNED;

    uint32_t iterations = begin_test(DEFAULT_ITERATIONS);
    buffers[PUBLIC_KEY] = guard_create("public key", public_key, CRYPTO_PUBLICKEYBYTES);
    buffers[SECRET_KEY] = guard_create("secret key", secret_key, CRYPTO_SECRETKEYBYTES);
    buffers[CIPHERTEXT] = guard_create("ciphertext", ciphertext, CRYPTO_CIPHERTEXTBYTES);
    buffers[SENT_SECRET] = guard_create("sender's secret", sent, CRYPTO_BYTES);
    buffers[RECEIVED_SECRET] = guard_create("receiver's secret", received, CRYPTO_BYTES);

    for (uint32_t iteration = 0; iteration < iterations; iteration++) {
        check_round_trip();
        hal_send_str("OK");
        check_wrong_ciphertexts();
        hal_send_str("OK");
        randombytes(data_of(SECRET_KEY), CRYPTO_SECRETKEYBYTES);
        expect_another_secret("a random secret key");
        hal_send_str("OK");
        protocol_end_iteration();
    }
    protocol_end();
    return 0;
}
