/* Checks on what a KEM's calls give back. */
#ifndef HARNESS_CRYPTO_KEM_CHECKED_H
#define HARNESS_CRYPTO_KEM_CHECKED_H

#include "../scheme.h"

static inline void check_keypair(int status) {
    require(status == 0, "crypto_kem_keypair reported a failure");
}

static inline void check_encapsulated(int status) {
    require(status == 0, "crypto_kem_enc reported a failure");
}

static inline void check_decapsulated(int status, const uint8_t *received, const uint8_t *sent) {
    require(status == 0, "crypto_kem_dec rejected a valid ciphertext");
    require(memcmp(received, sent, CRYPTO_BYTES) == 0, "crypto_kem_dec gave the wrong secret");
}

/* Makes every byte differ, so that a call which writes nothing cannot seem to agree. */
static inline void fill_with_another_secret(uint8_t *received, const uint8_t *sent) {
    for (size_t position = 0; position < (CRYPTO_BYTES); position++) {
        received[position] = (uint8_t)~sent[position];
    }
}

#endif
