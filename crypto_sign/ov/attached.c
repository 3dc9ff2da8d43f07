/* Signed messages, on top of any implementation's detached signatures. */
#include "api.h"

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    uint8_t sig[CRYPTO_BYTES];

    if (crypto_sign_signature(sig, smlen, m, mlen, sk) != 0) {
        return -1;
    }
    if (mlen > 0) {
        memmove(sm, m, mlen);
    }
    memcpy(sm + mlen, sig, sizeof sig);
    *smlen += mlen;
    return 0;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk) {
    const size_t length = smlen - CRYPTO_BYTES;

    *mlen = 0;
    if (smlen < CRYPTO_BYTES ||
        crypto_sign_verify(sm + length, CRYPTO_BYTES, sm, length, pk) != 0) {
        return -1;
    }
    if (length > 0) {
        memmove(m, sm, length);
    }
    *mlen = length;
    return 0;
}
