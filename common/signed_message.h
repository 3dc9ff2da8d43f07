/* Signed messages for a scheme that puts the signature before the message. These functions take
 * the scheme's calls for detached signatures of `sig_bytes` bytes. They are part of their
 * callers, so they add no stack frame, and the scheme's calls are direct. m may overlap sm. */
#ifndef SIGNED_MESSAGE_H
#define SIGNED_MESSAGE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef int detached_sign(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
typedef int detached_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                            const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);

/* If `sign` fails, a message that was signed in place goes back to where it was. */
static inline __attribute__((always_inline)) int
signed_message_make(detached_sign *sign, size_t sig_bytes, uint8_t *sm, size_t *smlen,
                    const uint8_t *m, size_t mlen, const uint8_t *ctx, size_t ctxlen,
                    const uint8_t *sk) {
    /* The message moves first, since the signature may land on it. */
    uint8_t *moved = sm + sig_bytes;
    const uintptr_t from = (uintptr_t)m, to = (uintptr_t)moved;
    const int overlaps = from - to < mlen || to - from < mlen;

    if (mlen > 0) {
        memmove(moved, m, mlen);
    }
    if (sign(sm, smlen, moved, mlen, ctx, ctxlen, sk) != 0) {
        if (overlaps) {
            memmove((uint8_t *)from, moved, mlen);
        }
        return -1;
    }
    *smlen += mlen;
    return 0;
}

/* On rejection *mlen is 0 and m is not written. */
static inline __attribute__((always_inline)) int
signed_message_open(detached_verify *verify, size_t sig_bytes, uint8_t *m, size_t *mlen,
                    const uint8_t *sm, size_t smlen, const uint8_t *ctx, size_t ctxlen,
                    const uint8_t *pk) {
    *mlen = 0;
    if (smlen < sig_bytes) {
        return -1;
    }
    const size_t length = smlen - sig_bytes;
    if (verify(sm, sig_bytes, sm + sig_bytes, length, ctx, ctxlen, pk) != 0) {
        return -1;
    }
    if (length > 0) {
        memmove(m, sm + sig_bytes, length);
    }
    *mlen = length;
    return 0;
}

#endif
