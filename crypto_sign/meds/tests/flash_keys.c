/* Expands a key pair into a board's flash, then signs and verifies from there. It prints each
 * step's cycles and stack, and the time of writing apart. */
#include "expanded.h"
#include "flash_store.h"
#include "job.h"
#include "randombytes_source.h"
#include "stopwatch.h"

#ifndef FLASH_STORE_BOARD_RAM
#error "this platform has no flash writer; build for PLATFORM=nucleo-l4r5zi"
#endif

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static uint8_t message[59];
static const meds_expanded_secret_key *secret_key;
static const meds_expanded_public_key *public_key;

MEASURED int store_secret_key(void) {
    int status = meds_expand_secret_key_to_sink(flash_store_open(sizeof *secret_key), sk);
    secret_key = flash_store_close();
    return status;
}

MEASURED int store_public_key(void) {
    int status = meds_expand_public_key_to_sink(flash_store_open(sizeof *public_key), pk);
    public_key = flash_store_close();
    return status;
}

MEASURED int sign_from_flash(void) {
    meds_sign_state state;
    size_t length;

    meds_sign_init_expanded(&state, secret_key);
    meds_sign_update(&state, message, sizeof message);
    return meds_sign_final(&state, sig, &length);
}

MEASURED int verify_from_flash(void) {
    meds_verify_state state;

    meds_verify_init_expanded(&state, sig, sizeof sig, public_key);
    meds_verify_update(&state, message, sizeof message);
    return meds_verify_final(&state);
}

static void measure(const char *name, int (*step)(void)) {
    hal_spraystack();
    timing start = stopwatch_start(flash_store_cycles());
    int status = step();
    timing taken = stopwatch_stop(start, flash_store_cycles());
    size_t stack_bytes = hal_checkstack();

    if (status != 0) {
        hal_fail_with((const char *[]){name, " reported a failure", NULL});
    }
    send_timing(name, taken);
    send_figure(name, "stack usage", stack_bytes);
}

int main(void) {
    job_reader job;
    job_record record;

    protocol_begin(CLOCK_BENCHMARK);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    randombytes_seed(record.seed, JOB_SEED_BYTES);
    randombytes(message, sizeof message);
    require(crypto_sign_keypair(pk, sk) == 0, "crypto_sign_keypair reported a failure");

    flash_store_reset(job_end());
    measure("expand secret key", store_secret_key);
    measure("expand public key", store_public_key);

    /* From here on, only flash holds the keys. */
    memset(sk, 0, sizeof sk);
    memset(pk, 0, sizeof pk);
    measure("sign", sign_from_flash);
    measure("verify", verify_from_flash);
    protocol_end();
    return 0;
}
