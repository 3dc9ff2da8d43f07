/* A KEM's turn. Each operation works on what the one before it left. */
#include "turn.h"

#include "checked.h"

/* The prefix keeps these names clear of any types that api.h defines. */
static uint8_t turn_public_key[CRYPTO_PUBLICKEYBYTES] LINE_ALIGNED;
static uint8_t turn_secret_key[CRYPTO_SECRETKEYBYTES] LINE_ALIGNED;
static uint8_t turn_ciphertext[CRYPTO_CIPHERTEXTBYTES] LINE_ALIGNED;
static uint8_t turn_sent[CRYPTO_BYTES] LINE_ALIGNED;
static uint8_t turn_received[CRYPTO_BYTES] LINE_ALIGNED;
static int turn_status, is_unchecked;

static void run_keypair(UNUSED_CONTEXT) {
    turn_status = crypto_kem_keypair(turn_public_key, turn_secret_key);
}

static uint64_t judge_keypair(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_keypair(turn_status);
    }
    return turn_digest(0, turn_public_key, sizeof turn_public_key);
}

static void run_encaps(UNUSED_CONTEXT) {
    turn_status = crypto_kem_enc(turn_ciphertext, turn_sent, turn_public_key);
}

static uint64_t judge_encaps(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_encapsulated(turn_status);
    }
    return turn_digest(0, turn_ciphertext, sizeof turn_ciphertext);
}

static void prepare_decaps(UNUSED_CONTEXT) {
    fill_with_another_secret(turn_received, turn_sent);
}

static void run_decaps(UNUSED_CONTEXT) {
    turn_status = crypto_kem_dec(turn_received, turn_ciphertext, turn_secret_key);
}

static uint64_t judge_decaps(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_decapsulated(turn_status, turn_received, turn_sent);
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
