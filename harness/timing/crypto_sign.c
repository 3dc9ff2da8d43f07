/* A signature scheme's turn. Each operation works on what the one before it left. */
#include "turn.h"

#include "checked.h"

/* As in the speed program. */
#define TURN_MESSAGE_BYTES 59

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES] LINE_ALIGNED;
static uint8_t secret_key[CRYPTO_SECRETKEYBYTES] LINE_ALIGNED;
static uint8_t message[TURN_MESSAGE_BYTES] LINE_ALIGNED;
static uint8_t signed_message[TURN_MESSAGE_BYTES + (CRYPTO_BYTES)] LINE_ALIGNED;
static uint8_t opened[sizeof signed_message] LINE_ALIGNED;
static scheme_length signed_bytes, opened_bytes;
static int status, is_unchecked;

static void run_keypair(UNUSED_CONTEXT) {
    status = crypto_sign_keypair(public_key, secret_key);
}

static uint64_t judge_keypair(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_keypair(status);
    }
    return turn_digest(0, public_key, sizeof public_key);
}

static void prepare_sign(UNUSED_CONTEXT) {
    signed_bytes = LENGTH_UNSET;
}

static void run_sign(UNUSED_CONTEXT) {
    status =
        crypto_sign(signed_message, LENGTH_OUT(&signed_bytes), message, sizeof message, secret_key);
}

static uint64_t judge_sign(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_signed(status, signed_bytes, sizeof message);
    } else if (signed_bytes < sizeof message || signed_bytes > sizeof opened || status != 0) {
        signed_bytes = sizeof signed_message;
    }
    return turn_digest(0, signed_message, signed_bytes);
}

static void prepare_verify(UNUSED_CONTEXT) {
    opened_bytes = LENGTH_UNSET;
    memset(opened, UNWRITTEN_BYTE, sizeof message);
}

static void run_verify(UNUSED_CONTEXT) {
    status = crypto_sign_open(opened, LENGTH_OUT(&opened_bytes), signed_message, signed_bytes,
                              public_key);
}

static uint64_t judge_verify(UNUSED_CONTEXT) {
    if (!is_unchecked) {
        check_opened(status, opened, opened_bytes, message, sizeof message);
    }
    return 0;
}

int main(void) {
    protocol_begin(CLOCK_BENCHMARK);
    is_unchecked = turn_open().unchecked != 0;
    randombytes(message, sizeof message);
    turn_repeat(&(repeated_call){"keypair", NULL, run_keypair, judge_keypair, NULL});
    turn_repeat(&(repeated_call){"sign", prepare_sign, run_sign, judge_sign, NULL});
    turn_repeat(&(repeated_call){"verify", prepare_verify, run_verify, judge_verify, NULL});
    protocol_end();
    return 0;
}
