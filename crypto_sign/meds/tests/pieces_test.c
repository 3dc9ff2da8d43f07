/* pieces.h, on the job's message where it lies: in read-only memory, on both cores. */
#include "check.h"
#include "job.h"
#include "pieces.h"
#include "randombytes_source.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t sig[CRYPTO_BYTES], expected[CRYPTO_BYTES];
static job_record record;

/* Pieces of 0, 1, 2, ... bytes, which meet the sponge at every offset. */
#define FOR_EACH_PIECE(piece, bytes)                                                               \
    for (size_t at = 0, step = 0, bytes = 0; at < record.message_bytes; at += bytes, step++,       \
                bytes = step < record.message_bytes - at ? step : record.message_bytes - at)       \
        for (const uint8_t *piece = record.message + at; piece != NULL; piece = NULL)

static int test_signing(void) {
    static const meds_sign_state wiped;
    meds_sign_state state, copy;
    size_t length;

    randombytes_seed(record.seed, JOB_SEED_BYTES);
    CHECK(crypto_sign_signature(expected, &length, record.message, record.message_bytes, sk) == 0);
    randombytes_seed(record.seed, JOB_SEED_BYTES);
    CHECK(meds_sign_init(&state, sk) == 0);

    copy = state;
    CHECK(meds_sign_final(&copy, sig, &length) == -1 && length == 0);

    FOR_EACH_PIECE(piece, bytes) {
        CHECK(meds_sign_update(&state, piece, bytes) == 0);
    }
    CHECK(meds_sign_final(&state, sig, &length) == 0 && length == CRYPTO_BYTES);
    CHECK(memcmp(sig, expected, sizeof sig) == 0);
    CHECK(memcmp(&state, &wiped, sizeof state) == 0);

    CHECK(meds_sign_update(&state, record.message, 1) == -1);
    CHECK(meds_sign_final(&state, sig, &length) == -1 && length == 0);
    CHECK(memcmp(sig, expected, sizeof sig) == 0);
    return 1;
}

static int test_verification(void) {
    meds_verify_state state, longer;

    CHECK(meds_verify_init(&state, sig, sizeof sig, pk) == 0);
    memset(sig, 0, sizeof sig);
    FOR_EACH_PIECE(piece, bytes) {
        CHECK(meds_verify_update(&state, piece, bytes) == 0);
    }
    longer = state;
    CHECK(meds_verify_update(&longer, sig, 1) == 0 && meds_verify_final(&longer) == -1);

    /* A failed init cancels what the state held. */
    longer = state;
    CHECK(meds_verify_init(&longer, expected, sizeof expected - 1, pk) == -1);
    CHECK(meds_verify_update(&longer, sig, 0) == -1 && meds_verify_final(&longer) == -1);

    CHECK(meds_verify_final(&state) == 0);
    CHECK(meds_verify_final(&state) == -1);
    return 1;
}

int main(void) {
    job_reader job;

    hal_setup(CLOCK_FAST);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    crypto_sign_keypair(pk, sk);
    RUN(signing);
    RUN(verification);
    return 0;
}
