/* Signed messages, on top of any implementation's detached signatures. MEDS has no contexts. */
#include "api.h"
#include "signed_message.h"

static int sign(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                size_t ctxlen, const uint8_t *sk) {
    (void)ctx, (void)ctxlen;
    return crypto_sign_signature(sig, siglen, m, mlen, sk);
}

static int verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                  const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    (void)ctx, (void)ctxlen;
    return crypto_sign_verify(sig, siglen, m, mlen, pk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return signed_message_make(sign, CRYPTO_BYTES, sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return signed_message_open(verify, CRYPTO_BYTES, m, mlen, sm, smlen, NULL, 0, pk);
}
