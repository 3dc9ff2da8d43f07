/* Byte access to a Keccak state whose lanes are plain 64-bit words. */
#include <string.h>

#include "keccakf1600.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the state in memory is the standard's state string only on a little-endian core"
#endif

static inline void xor_word(unsigned char *to, const unsigned char *from) {
    uint64_t a, b;

    memcpy(&a, to, sizeof a);
    memcpy(&b, from, sizeof b);
    a ^= b;
    memcpy(to, &a, sizeof a);
#ifndef __OPTIMIZE__
    a = b = 0; /* they live on the stack */
#endif
}

void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *in, unsigned int offset,
                               unsigned int length) {
    unsigned char *to = (unsigned char *)state + offset;

    for (; length >= 8; length -= 8, to += 8, in += 8) {
        xor_word(to, in);
    }
    for (; length > 0; length--) {
        *to++ ^= *in++;
    }
}

void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *out, unsigned int offset,
                                   unsigned int length) {
    memcpy(out, (const unsigned char *)state + offset, length);
}
