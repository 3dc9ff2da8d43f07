/* pieces.h, against the calls that take everything at once. */
#include "pieces.h"

#include "inputs.h"

enum { CONTEXT_BYTES = 5, REST_BYTES = CRYPTO_BYTES - SLH_N };

static uint8_t sig[CRYPTO_BYTES + SLH_N], expected[CRYPTO_BYTES];
static message_prefix pure;
static const slh_sign_state wiped;

/* Pieces of 0, 1, 2, ... bytes, which meet blocks and nodes at every offset. */
#define EACH_PIECE(total)                                                                          \
    for (size_t at = 0, step = 0, bytes = 0; at < (total);                                         \
         at += bytes, step++, bytes = step < (total) - at ? step : (total) - at)

/* The second pass takes `again`. The sink has room for `room` bytes. */
static int sign_in_pieces(const uint8_t *again, size_t room) {
    slh_sign_state state;
    memory_sink memory;

    memset(sig, 0, sizeof sig);
    slh_sign_init(&state, &pure, rnd, secret_key);
    EACH_PIECE(MESSAGE_BYTES) {
        slh_sign_update(&state, message + at, bytes);
    }
    slh_sign_rewind(&state);
    slh_sign_update(&state, again, MESSAGE_BYTES);
    const int status = slh_sign_final(&state, memory_sink_open(&memory, sig, room));
    return memcmp(&state, &wiped, sizeof state) == 0 ? status : 1;
}

static int test_signing(void) {
    size_t length;

    CHECK(crypto_sign_signature_derand(expected, &length, message, MESSAGE_BYTES, context,
                                       CONTEXT_BYTES, rnd, secret_key) == 0);
    CHECK(sign_in_pieces(message + 1, CRYPTO_BYTES) == -1 &&
          memcmp(sig, sig + 1, CRYPTO_BYTES) == 0);
    CHECK(sign_in_pieces(message, 0) == -1);
    CHECK(sign_in_pieces(message, 3 * SLH_N) == -1);
    CHECK(sign_in_pieces(message, CRYPTO_BYTES - 1) == -1);
    CHECK(sign_in_pieces(message, CRYPTO_BYTES) == 0 && memcmp(sig, expected, CRYPTO_BYTES) == 0);
    return 1;
}

static int test_signing_order(void) {
    slh_sign_state state;
    memory_sink memory;
    sink *const out = memory_sink_open(&memory, expected, sizeof expected);

    CHECK(slh_sign_init(&state, &pure, NULL, secret_key) == 0 && slh_sign_final(&state, out) == -1);
    CHECK(slh_sign_update(&state, message, 1) == -1 && slh_sign_rewind(&state) == -1);
    CHECK(slh_sign_init(&state, &pure, NULL, secret_key) == 0 && slh_sign_rewind(&state) == 0);
    CHECK(slh_sign_rewind(&state) == -1 && memcmp(&state, &wiped, sizeof state) == 0);
    CHECK(slh_sign_final(&state, out) == -1 && memory.room == sizeof expected);
    return 1;
}

static void read_in_pieces(slh_verify_state *state, size_t rest_bytes) {
    slh_verify_init(state, &pure, sig, public_key);
    EACH_PIECE(MESSAGE_BYTES) {
        slh_verify_message(state, message + at, bytes);
    }
    EACH_PIECE(rest_bytes) {
        slh_verify_signature(state, sig + SLH_N + at, bytes);
    }
}

static int test_verification(void) {
    slh_verify_state state, copy;

    read_in_pieces(&state, REST_BYTES - 1);
    copy = state;
    CHECK(slh_verify_final(&copy) == -1);
    CHECK(slh_verify_signature(&state, sig + CRYPTO_BYTES - 1, 1) == 0);
    copy = state;
    CHECK(slh_verify_signature(&copy, sig, 1) == -1 && slh_verify_final(&copy) == -1);
    copy = state;
    CHECK(slh_verify_message(&copy, message, 0) == -1 && slh_verify_final(&copy) == -1);
    CHECK(slh_verify_final(&state) == 0);
    CHECK(slh_verify_final(&state) == -1 && slh_verify_signature(&state, sig, 0) == -1);

    read_in_pieces(&state, 0);
    CHECK(slh_verify_final(&state) == -1);
    sig[CRYPTO_BYTES - 1] ^= 1;
    read_in_pieces(&state, REST_BYTES);
    CHECK(slh_verify_final(&state) == -1);
    sig[CRYPTO_BYTES - 1] ^= 1;
    return 1;
}

/* A changed root changes the digest too, so only a change in the state reaches the last comparison.
 */
static int test_whole_root(void) {
    slh_verify_state state, copy;

    read_in_pieces(&state, REST_BYTES);
    for (size_t i = 0; i < SLH_N; i++) {
        copy = state;
        SLH_PK_ROOT(copy.pk)[i] ^= 1;
        CHECK(slh_verify_final(&copy) == -1);
    }
    CHECK(slh_verify_final(&state) == 0);
    return 1;
}

int main(void) {
    make_inputs();
    message_prefix_pure(&pure, context, CONTEXT_BYTES);
    RUN(signing);
    RUN(signing_order);
    RUN(verification);
    RUN(whole_root);
    return 0;
}
