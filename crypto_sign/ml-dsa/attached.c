/* Signed messages, on top of any implementation's detached signatures. */
#include <string.h>

#include "api.h"

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk) {
    /* The message moves first, since the signature may land on it. */
    uint8_t *moved = sm + CRYPTO_BYTES;
    const uintptr_t from = (uintptr_t)m, to = (uintptr_t)moved;
    const int overlaps = from - to < mlen || to - from < mlen;

    if (mlen > 0) {
        memmove(moved, m, mlen);
    }
    if (crypto_sign_signature_ctx(sm, smlen, moved, mlen, ctx, ctxlen, sk) != 0) {
        if (overlaps) {
            memmove((uint8_t *)from, moved, mlen);
        }
        return -1;
    }
    *smlen += mlen;
    return 0;
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk) {
    *mlen = 0;
    if (smlen < CRYPTO_BYTES) {
        return -1;
    }
    const size_t length = smlen - CRYPTO_BYTES;
    if (crypto_sign_verify_ctx(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, length, ctx, ctxlen, pk) != 0) {
        return -1;
    }
    if (length > 0) {
        memmove(m, sm + CRYPTO_BYTES, length);
    }
    *mlen = length;
    return 0;
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
