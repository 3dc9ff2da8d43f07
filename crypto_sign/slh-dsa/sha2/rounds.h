/* F and H with SHA-256 (FIPS 180-4, section 6.2.2), on words or on vectors of words. The file that
 * includes this one defines the type `word`, ROTR(x, count), and EVERY_WAY(x), which makes a word
 * from a uint32_t.
 *
 * The loops are unrolled and inlined, so that the compiler folds the padding's words away, and
 * moves the first five rounds, which see only the address, out of the loop along a chain. */
#include "hashes.h"
#include "sha2_blocks.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 64")

enum { NODE_WORDS = SLH_N / 4 };

/* Hashes the address and `count` words of nodes, from the hash value `seeded`. */
INLINE void hash_block(word out[NODE_WORDS], const uint32_t seeded[8],
                       const word address[SLH_COMPRESSED_WORDS], const word *nodes, size_t count) {
    enum { SHARED = SLH_COMPRESSED_WORDS - 1 }; /* The address ends halfway through this word. */
    word W[16], v[8], upper_half = address[SHARED];

    UNROLL
    for (size_t t = 0; t < 16; t++) {
        if (t < SHARED) {
            W[t] = address[t];
        } else if (t < SHARED + count) {
            W[t] = upper_half | nodes[t - SHARED] >> 16;
            upper_half = nodes[t - SHARED] << 16;
        } else if (t == SHARED + count) {
            W[t] = upper_half | 0x8000;
        } else {
            W[t] = EVERY_WAY(t == 15 ? (uint32_t)(8 * (64 + SLH_COMPRESSED_BYTES + 4 * count)) : 0);
        }
    }
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        v[i] = EVERY_WAY(seeded[i]);
    }
    /* In round t, working variable i is v[(i - t) mod 8]. */
    UNROLL
    for (size_t t = 0; t < 64; t++) {
        const word a = v[-t % 8], b = v[(1 - t) % 8], c = v[(2 - t) % 8];
        const word e = v[(4 - t) % 8], f = v[(5 - t) % 8], g = v[(6 - t) % 8], h = v[(7 - t) % 8];

        if (t >= 16) {
            const word x = W[(t - 15) % 16], y = W[(t - 2) % 16];
            W[t % 16] += (ROTR(x, 7) ^ ROTR(x, 18) ^ x >> 3) + W[(t - 7) % 16] +
                         (ROTR(y, 17) ^ ROTR(y, 19) ^ y >> 10);
        }
        const word T1 = h + pqc_sha256_constants[t] + W[t % 16] + (g ^ (e & (f ^ g))) +
                        (ROTR(e, 6) ^ ROTR(e, 11) ^ ROTR(e, 25));
        v[(3 - t) % 8] += T1;
        v[(7 - t) % 8] = T1 + (b ^ ((a ^ b) & (b ^ c))) + (ROTR(a, 2) ^ ROTR(a, 13) ^ ROTR(a, 22));
    }
    UNROLL
    for (size_t i = 0; i < NODE_WORDS; i++) {
        out[i] = v[i] + seeded[i];
    }
}

/* Changes the address's last word, whose upper half counts the steps. */
INLINE void hash_along_chain(word node[NODE_WORDS], const uint32_t seeded[8],
                             word address[SLH_COMPRESSED_WORDS], uint32_t steps) {
    for (; steps > 0; steps--) {
        hash_block(node, seeded, address, node, NODE_WORDS);
        address[SLH_COMPRESSED_WORDS - 1] += 1 << 16;
    }
}
