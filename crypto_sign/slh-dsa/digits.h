/* How a digest chooses the keys that sign it, and a node the places in WOTS+ chains. */
#ifndef SLH_DIGITS_H
#define SLH_DIGITS_H

#include "address.h"
#include "sizes.h"

/* The big-endian number in `count` bytes, of which there are at most 8 (Algorithm 2). */
static inline uint64_t slh_number(const uint8_t *bytes, uint32_t count) {
    uint64_t total = 0;

    while (count-- > 0) {
        total = total << 8 | *bytes++;
    }
    return total;
}

/* The tree and key pair of the FORS key that signs this digest (Algorithm 19). */
static inline slh_address slh_fors_key(const uint8_t digest[SLH_DIGEST_BYTES]) {
    const uint64_t tree = slh_number(digest + SLH_MD_BYTES, SLH_TREE_BYTES);
    const uint64_t leaf = slh_number(digest + SLH_MD_BYTES + SLH_TREE_BYTES, SLH_LEAF_BYTES);

    return (slh_address){.tree = tree & UINT64_MAX >> (64 - SLH_TREE_BITS),
                         .key_pair = leaf & ((1u << SLH_H_PRIME) - 1)};
}

/* Moves to the WOTS+ key that signs the root of this address's XMSS tree (Algorithm 12). */
static inline void slh_next_layer(slh_address *key) {
    key->layer++;
    key->key_pair = key->tree & ((1u << SLH_H_PRIME) - 1);
    key->tree >>= SLH_H_PRIME;
}

/* The leaf that FORS tree i reveals, counted through all k trees (Algorithm 16). Its a <= 14 bits
 * lie within three bytes, which never pass the digest's end. */
static inline uint32_t slh_fors_leaf(const uint8_t digest[SLH_DIGEST_BYTES], uint32_t i) {
    const uint32_t bit = i * SLH_A, window = (uint32_t)slh_number(digest + bit / 8, 3);

    return i << SLH_A | (window >> (24 - SLH_A - bit % 8) & ((1u << SLH_A) - 1));
}

/* What WOTS+ signs: a node and its checksum, at two digits a byte (Algorithm 7). */
typedef struct {
    uint8_t bytes[SLH_N + 2];
} slh_digits;

static inline uint32_t slh_digit(const slh_digits *digits, uint32_t chain) {
    return digits->bytes[chain / 2] >> (chain % 2 ? 0 : 4) & (SLH_W - 1);
}

/* The first n bytes must hold the node. */
static inline void slh_append_checksum(slh_digits *digits) {
    uint32_t sum = SLH_LEN1 * (SLH_W - 1);

    for (uint32_t i = 0; i < SLH_N; i++) {
        sum -= (digits->bytes[i] >> 4) + (digits->bytes[i] & 15u);
    }
    digits->bytes[SLH_N] = (uint8_t)(sum >> 4);
    digits->bytes[SLH_N + 1] = (uint8_t)(sum << 4);
}

#endif
