/* One known answer, for the kat and testvectors programs. */
#ifndef HARNESS_CRYPTO_KEM_TRANSCRIPT_H
#define HARNESS_CRYPTO_KEM_TRANSCRIPT_H

#include "../fields.h"

#include "checked.h"

/* Makes keys, encapsulates, sends pk, sk, ct and ss, then decapsulates into `received`. */
static inline void send_exchange(field_sender *send_field, uint8_t *received) {
    uint8_t public_key[CRYPTO_PUBLICKEYBYTES] WORD_ALIGNED;
    uint8_t secret_key[CRYPTO_SECRETKEYBYTES] WORD_ALIGNED;
    uint8_t ciphertext[CRYPTO_CIPHERTEXTBYTES] WORD_ALIGNED;
    uint8_t sent[CRYPTO_BYTES] WORD_ALIGNED;

    memset(public_key, UNWRITTEN_BYTE, sizeof public_key);
    memset(secret_key, UNWRITTEN_BYTE, sizeof secret_key);
    memset(ciphertext, UNWRITTEN_BYTE, sizeof ciphertext);
    memset(sent, UNWRITTEN_BYTE, sizeof sent);

    check_keypair(crypto_kem_keypair(public_key, secret_key));
    send_field("pk:", public_key, sizeof public_key);
    send_field("sk:", secret_key, sizeof secret_key);

    check_encapsulated(crypto_kem_enc(ciphertext, sent, public_key));
    send_field("ct:", ciphertext, sizeof ciphertext);
    send_field("ss:", sent, sizeof sent);

    fill_with_another_secret(received, sent);
    check_decapsulated(crypto_kem_dec(received, ciphertext, secret_key), received, sent);
}

static inline void send_transcript(field_sender *send_field,
                                   const uint8_t *message __attribute__((unused)),
                                   size_t message_bytes __attribute__((unused))) {
    uint8_t received[CRYPTO_BYTES] WORD_ALIGNED;
    send_exchange(send_field, received);
}

#endif
