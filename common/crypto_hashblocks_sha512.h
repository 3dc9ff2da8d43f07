/* SHA-512's compression function, with SUPERCOP's interface. */
#ifndef CRYPTO_HASHBLOCKS_SHA512_H
#define CRYPTO_HASHBLOCKS_SHA512_H

#include <stddef.h>
#include <stdint.h>

/* Takes the whole 128-byte blocks of `in` into a big-endian hash value of 64 bytes, and returns the
 * number of bytes left over. */
int crypto_hashblocks_sha512(unsigned char *statebytes, const unsigned char *in,
                             unsigned long long inlen);

#endif
