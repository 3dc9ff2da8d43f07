#include "secrets.h"

#include "ct.h"

#define BLOCK_WORDS (SHAKE256_RATE / 4)
#define LOW_BITS 0x11111111u /* of each half-byte */

/* Sets the low bit of each half-byte that Algorithm 15 accepts: those below 15, or below 9. */
static inline uint32_t accepted_half_bytes(uint32_t x) {
    const uint32_t rejected =
        MLDSA_ETA == 2 ? x >> 3 & x >> 2 & x >> 1 & x : x >> 3 & (x >> 2 | x >> 1 | x);
    return ~rejected & LOW_BITS;
}

/* For b < 15, floor(b / 5) = floor(13 b / 64). */
static inline int32_t coefficient_of(uint32_t b) {
    return MLDSA_ETA - (int32_t)(MLDSA_ETA == 2 ? b - 5 * (13 * b >> 6) : b);
}

void sample_secret(poly *s, const uint8_t *rho_prime, size_t number, shake256incctx *hash) {
    uint32_t block[BLOCK_WORDS];
    int32_t *next = s->at, *const end = s->at + N;

    hash_numbered_seed(hash, rho_prime, number);
    while (next < end) {
        shake256_inc_squeeze((uint8_t *)block, sizeof block, hash);
        for (size_t i = 0; i < BLOCK_WORDS && next < end; i++) {
            uint32_t word = block[i], revealed = accepted_half_bytes(word);

            /* A rejected half-byte is never used, and says nothing about the others. Its value is
             * stored, and then overwritten by the next. */
            crypto_declassify(&revealed, sizeof revealed);
            uint32_t accepted = revealed;
            if (end - next >= 8) {
#pragma GCC unroll 8
                for (size_t shift = 0; shift < 32; shift += 4) {
                    *next = coefficient_of(word >> shift & 15);
                    next += accepted >> shift & 1;
                }
                continue;
            }
            for (; accepted != 0 && next < end; word >>= 4, accepted >>= 4) {
                *next = coefficient_of(word & 15);
                next += accepted & 1;
            }
        }
    }
}

void sample_mask(poly *y, const uint8_t *rho_second, size_t number, shake256incctx *hash) {
    uint8_t *packed = (uint8_t *)(y + 1) - MLDSA_Z_BYTES; /* pack.c allows this overlap */

    hash_numbered_seed(hash, rho_second, number);
    shake256_inc_squeeze(packed, MLDSA_Z_BYTES, hash);
    unpack_z(y, packed);
}

void sample_secrets(poly *s, const uint8_t *rho_prime, size_t first, size_t count) {
    shake256incctx hash;

    for (size_t i = 0; i < count; i++) {
        sample_secret(&s[i], rho_prime, first + i, &hash);
    }
}

void sample_masks(poly *y, const uint8_t *rho_second, size_t kappa, size_t count) {
    shake256incctx hash;

    for (size_t j = 0; j < count; j++) {
        sample_mask(&y[j], rho_second, kappa + j, &hash);
    }
}
