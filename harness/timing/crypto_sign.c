/* A signature scheme's turn. Each operation works on what the one before it left. */
#include "turn.h"

#include "checked.h"

/* As in the speed program. */
#define TURN_MESSAGE_BYTES 59

/* The prefix keeps these names clear of any types that api.h defines. */
static uint8_t turn_public_key[CRYPTO_PUBLICKEYBYTES] LINE_ALIGNED;
static uint8_t turn_secret_key[CRYPTO_SECRETKEYBYTES] LINE_ALIGNED;
static uint8_t turn_message[TURN_MESSAGE_BYTES] LINE_ALIGNED;
static uint8_t turn_signed_message[TURN_MESSAGE_BYTES + (CRYPTO_BYTES)] LINE_ALIGNED;
static uint8_t turn_opened[sizeof turn_signed_message] LINE_ALIGNED;
static scheme_length turn_signed_bytes, turn_opened_bytes;
static int turn_status, is_unchecked;

static void run_keypair(UNUSED_CONTEXT) {
    turn_status = crypto_sign_keypair(turn_public_key, turn_secret_key);
}

static uint64_t judge_keypair(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_keypair(turn_status);
    }
    return turn_digest(0, turn_public_key, sizeof turn_public_key);
}

static void prepare_sign(UNUSED_CONTEXT) {
    turn_signed_bytes = LENGTH_UNSET;
}

static void run_sign(UNUSED_CONTEXT) {
    turn_status = crypto_sign(turn_signed_message, LENGTH_OUT(&turn_signed_bytes), turn_message,
                              sizeof turn_message, turn_secret_key);
}

static uint64_t judge_sign(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_signed(turn_status, turn_signed_bytes, sizeof turn_message);
    } else if (turn_signed_bytes < sizeof turn_message || turn_signed_bytes > sizeof turn_opened ||
               turn_status != 0) {
        turn_signed_bytes = sizeof turn_signed_message;
    }
    return turn_digest(0, turn_signed_message, turn_signed_bytes);
}

static void prepare_verify(UNUSED_CONTEXT) {
    turn_opened_bytes = LENGTH_UNSET;
    memset(turn_opened, UNWRITTEN_BYTE, sizeof turn_message);
}

static void run_verify(UNUSED_CONTEXT) {
    turn_status = crypto_sign_open(turn_opened, LENGTH_OUT(&turn_opened_bytes), turn_signed_message,
                                   turn_signed_bytes, turn_public_key);
}

static uint64_t judge_verify(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_opened(turn_status, turn_opened, turn_opened_bytes, turn_message,
                     sizeof turn_message);
    }
    return 0;
}

int main(void) {
    protocol_begin(CLOCK_BENCHMARK);
    is_unchecked = turn_open().unchecked != 0;
    randombytes(turn_message, sizeof turn_message);
    turn_repeat(&(repeated_call){"keypair", NULL, run_keypair, judge_keypair, NULL});
    turn_repeat(&(repeated_call){"sign", prepare_sign, run_sign, judge_sign, NULL});
    turn_repeat(&(repeated_call){"verify", prepare_verify, run_verify, judge_verify, NULL});
    protocol_end();
    return 0;
}
