/* A KEM's operations as steps without arguments, on buffers that never move. */
#ifndef HARNESS_CT_ABI_STEPS_H
#define HARNESS_CT_ABI_STEPS_H

#include "checked.h"

#define SECRET_STEP_NAME "decaps"

static uint8_t public_key[CRYPTO_PUBLICKEYBYTES] WORD_ALIGNED;
static uint8_t secret_key[CRYPTO_SECRETKEYBYTES] WORD_ALIGNED;
static uint8_t secret_sent[CRYPTO_BYTES] WORD_ALIGNED, secret_received[CRYPTO_BYTES] WORD_ALIGNED;
static int decapsulation_status;

/* What is sent to the other party. */
static struct {
    uint8_t bytes[CRYPTO_CIPHERTEXTBYTES] WORD_ALIGNED;
} traffic;

static inline void step_keypair(void) {
    check_keypair(crypto_kem_keypair(public_key, secret_key));
}

static inline void step_prepare(void) {
    check_encapsulated(crypto_kem_enc(traffic.bytes, secret_sent, public_key));
}

static inline void step_secret(void) {
    decapsulation_status = crypto_kem_dec(secret_received, traffic.bytes, secret_key);
}

static inline void step_confirm(void) {
    check_decapsulated(decapsulation_status, secret_received, secret_sent);
}

/* Works on the public key, knowing nothing else of it: the randomness is fresh. */
static inline void step_outsider(void) {
    step_prepare();
}

#endif
