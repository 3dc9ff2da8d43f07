/* Signed messages, on top of any implementation's detached signatures. */
#include "api.h"
#include "signed_message.h"

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk) {
    return signed_message_make(crypto_sign_signature_ctx, CRYPTO_BYTES, sm, smlen, m, mlen, ctx,
                               ctxlen, sk);
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    return signed_message_open(crypto_sign_verify_ctx, CRYPTO_BYTES, m, mlen, sm, smlen, ctx,
                               ctxlen, pk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
