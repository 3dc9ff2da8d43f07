/* A KEM's turn. Each operation works on what the one before it left. */
#include "turn.h"

#include "checked.h"

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES] LINE_ALIGNED;
static uint8_t secret_key[CRYPTO_SECRETKEYBYTES] LINE_ALIGNED;
static uint8_t ciphertext[CRYPTO_CIPHERTEXTBYTES] LINE_ALIGNED;
static uint8_t sent[CRYPTO_BYTES] LINE_ALIGNED;
static uint8_t received[CRYPTO_BYTES] LINE_ALIGNED;
static int status, is_unchecked;

static void run_keypair(UNUSED_CONTEXT) {
    status = crypto_kem_keypair(public_key, secret_key);
}

static uint64_t judge_keypair(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_keypair(status);
    }
    return turn_digest(0, public_key, sizeof public_key);
}

static void run_encaps(UNUSED_CONTEXT) {
    status = crypto_kem_enc(ciphertext, sent, public_key);
}

static uint64_t judge_encaps(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_encapsulated(status);
    }
    return turn_digest(0, ciphertext, sizeof ciphertext);
}

static void prepare_decaps(UNUSED_CONTEXT) {
    fill_with_another_secret(received, sent);
}

static void run_decaps(UNUSED_CONTEXT) {
    status = crypto_kem_dec(received, ciphertext, secret_key);
}

static uint64_t judge_decaps(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_decapsulated(status, received, sent);
    }
    return 0;
}

int main(void) {
    protocol_begin(CLOCK_BENCHMARK);
    is_unchecked = turn_open().unchecked != 0;
    turn_repeat(&(repeated_call){"keypair", NULL, run_keypair, judge_keypair, NULL});
    turn_repeat(&(repeated_call){"encaps", NULL, run_encaps, judge_encaps, NULL});
    turn_repeat(&(repeated_call){"decaps", prepare_decaps, run_decaps, judge_decaps, NULL});
    protocol_end();
    return 0;
}
