/* The portable compression functions (FIPS 180-4, sections 6.2.2 and 6.4.2). */
#include "sha2_blocks.h"

#include "byte_order.h"
#include "ct.h"

/* The functions of sections 4.1.2 and 4.1.3. SUM is the standard's upper-case sigma, and SIGMA its
 * lower-case one. */
#define ROTR(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define CH(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define MAJ(x, y, z) ((y) ^ (((x) ^ (y)) & ((y) ^ (z))))
#define SUM0_32(x) (ROTR(x, 2) ^ ROTR(x, 13) ^ ROTR(x, 22))
#define SUM1_32(x) (ROTR(x, 6) ^ ROTR(x, 11) ^ ROTR(x, 25))
#define SIGMA0_32(x) (ROTR(x, 7) ^ ROTR(x, 18) ^ (x) >> 3)
#define SIGMA1_32(x) (ROTR(x, 17) ^ ROTR(x, 19) ^ (x) >> 10)
#define SUM0_64(x) (ROTR(x, 28) ^ ROTR(x, 34) ^ ROTR(x, 39))
#define SUM1_64(x) (ROTR(x, 14) ^ ROTR(x, 18) ^ ROTR(x, 41))
#define SIGMA0_64(x) (ROTR(x, 1) ^ ROTR(x, 8) ^ (x) >> 7)
#define SIGMA1_64(x) (ROTR(x, 19) ^ ROTR(x, 61) ^ (x) >> 6)

/* Wipes more bytes of stack than either compression function uses. */
CT_DEFINE_STACK_WIPE(wipe_stack, 512)

/* W holds the last 16 words of the message schedule. */
#define DEFINE_BLOCKS(name, bits, rounds)                                                          \
    static __attribute__((noinline)) void name##_block(uint8_t *hash, const uint8_t *in) {         \
        uint##bits##_t H[8], W[16];                                                                \
        for (int i = 0; i < 8; i++) {                                                              \
            H[i] = load_be##bits(hash + i * sizeof *H);                                            \
        }                                                                                          \
        uint##bits##_t a = H[0], b = H[1], c = H[2], d = H[3];                                     \
        uint##bits##_t e = H[4], f = H[5], g = H[6], h = H[7];                                     \
        for (unsigned int t = 0; t < (rounds); t++) {                                              \
            if (t < 16) {                                                                          \
                W[t] = load_be##bits(in + t * sizeof *W);                                          \
            } else {                                                                               \
                W[t % 16] += SIGMA1_##bits(W[(t - 2) % 16]) + W[(t - 7) % 16] +                    \
                             SIGMA0_##bits(W[(t - 15) % 16]);                                      \
            }                                                                                      \
            uint##bits##_t T1 =                                                                    \
                h + SUM1_##bits(e) + CH(e, f, g) + name##_constants[t] + W[t % 16];                \
            uint##bits##_t T2 = SUM0_##bits(a) + MAJ(a, b, c);                                     \
            h = g, g = f, f = e, e = d + T1;                                                       \
            d = c, c = b, b = a, a = T1 + T2;                                                      \
        }                                                                                          \
        const uint##bits##_t working[8] = {a, b, c, d, e, f, g, h};                                \
        for (int i = 0; i < 8; i++) {                                                              \
            store_be##bits(hash + i * sizeof *H, H[i] + working[i]);                               \
        }                                                                                          \
    }                                                                                              \
    void name##_blocks(uint8_t hash[bits], const uint8_t *in, size_t nblocks) {                    \
        for (; nblocks > 0; nblocks--, in += 2 * (bits)) {                                         \
            name##_block(hash, in);                                                                \
        }                                                                                          \
        wipe_stack();                                                                              \
    }

/* These extensions take SHA-256 from neoncrypto/sha256_blocks.c. */
#if !defined(PQC_EXTENSION_neoncrypto) && !defined(PQC_EXTENSION_neonsha3)
DEFINE_BLOCKS(pqc_sha256, 32, 64)
#endif
DEFINE_BLOCKS(pqc_sha512, 64, 80)
