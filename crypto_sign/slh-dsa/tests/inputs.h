/* The bytes that the tests sign, and a key pair made from them. */
#ifndef SLH_TESTS_INPUTS_H
#define SLH_TESTS_INPUTS_H

#include "api.h"
#include "check.h"

enum { MESSAGE_BYTES = 300 };

static uint8_t pattern[400], public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];
static const uint8_t *const message = pattern + 1, *const context = pattern + 2,
                            *const rnd = pattern + 7;

static inline void make_inputs(void) {
    hal_setup(CLOCK_FAST);
    for (size_t i = 0; i < sizeof pattern; i++) {
        pattern[i] = (uint8_t)(i % 251);
    }
    crypto_sign_seed_keypair(public_key, secret_key, pattern);
}

#endif
