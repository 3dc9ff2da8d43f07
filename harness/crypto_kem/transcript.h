/* One known answer, for the kat and testvectors programs. */
#ifndef HARNESS_CRYPTO_KEM_TRANSCRIPT_H
#define HARNESS_CRYPTO_KEM_TRANSCRIPT_H

#include "../fields.h"

#include "checked.h"

/* A message that starts so holds a ciphertext to decapsulate. Any other means nothing to a KEM. */
#define GIVEN_TAG "PQCT"
#define GIVEN_TAG_BYTES (sizeof GIVEN_TAG - 1)

/* Sends ct, ss, and one byte that says whether the call reported a failure. A ciphertext of another
 * length is cut or padded, so that the host sees the difference and can name both lengths. */
static inline void send_decapsulation(field_sender *send_field, uint8_t *received,
                                      uint8_t *ciphertext, const uint8_t *secret_key,
                                      const uint8_t *given, size_t given_bytes) {
    const size_t ciphertext_bytes = CRYPTO_CIPHERTEXTBYTES;

    memcpy(ciphertext, given, given_bytes < ciphertext_bytes ? given_bytes : ciphertext_bytes);
    memset(received, UNWRITTEN_BYTE, CRYPTO_BYTES);
    const uint8_t refused = crypto_kem_dec(received, ciphertext, secret_key) != 0;
    send_field("ct:", ciphertext, ciphertext_bytes);
    send_field("ss:", received, CRYPTO_BYTES);
    send_field("refused:", &refused, sizeof refused);
}

/* Makes keys, encapsulates, sends pk, sk, ct and ss, then decapsulates into `received`. If a
 * ciphertext is given, that is decapsulated instead. */
static inline void send_exchange(field_sender *send_field, uint8_t *received, const uint8_t *given,
                                 size_t given_bytes) {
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

    if (given != NULL) {
        send_decapsulation(send_field, received, ciphertext, secret_key, given, given_bytes);
        return;
    }
    check_encapsulated(crypto_kem_enc(ciphertext, sent, public_key));
    send_field("ct:", ciphertext, sizeof ciphertext);
    send_field("ss:", sent, sizeof sent);

    fill_with_another_secret(received, sent);
    check_decapsulated(crypto_kem_dec(received, ciphertext, secret_key), received, sent);
}

static inline void send_transcript(field_sender *send_field, const uint8_t *message,
                                   size_t message_bytes) {
    uint8_t received[CRYPTO_BYTES] WORD_ALIGNED;
    const int is_given =
        message_bytes >= GIVEN_TAG_BYTES && memcmp(message, GIVEN_TAG, GIVEN_TAG_BYTES) == 0;

    send_exchange(send_field, received, is_given ? message + GIVEN_TAG_BYTES : NULL,
                  message_bytes - GIVEN_TAG_BYTES);
}

#endif
