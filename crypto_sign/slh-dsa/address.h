/* Addresses (section 4.2), and their encodings as the words that each hash takes. */
#ifndef SLH_ADDRESS_H
#define SLH_ADDRESS_H

#include <stdint.h>

enum {
    SLH_WOTS_HASH,
    SLH_WOTS_PK,
    SLH_TREE,
    SLH_FORS_TREE,
    SLH_FORS_ROOTS,
    SLH_WOTS_PRF,
    SLH_FORS_PRF
};

typedef struct {
    uint64_t tree;
    uint8_t layer, type;
    uint8_t level;     /* the number of a chain, or a node's height in its tree */
    uint16_t key_pair; /* the leaf of the XMSS tree that owns this WOTS+ or FORS key */
    uint32_t index;    /* the step along a chain, or a node's number at its height */
} slh_address;

#define SLH_ADDRESS_LANES 4

/* The 32 bytes of the SHAKE sets, as little-endian words. */
static inline void slh_address_lanes(uint64_t lanes[SLH_ADDRESS_LANES], const slh_address *at) {
    lanes[0] = __builtin_bswap32(at->layer);
    lanes[1] = __builtin_bswap64(at->tree);
    lanes[2] = __builtin_bswap64((uint64_t)at->type << 32 | at->key_pair);
    lanes[3] = __builtin_bswap64((uint64_t)at->level << 32 | at->index);
}

#define SLH_COMPRESSED_BYTES 22
#define SLH_COMPRESSED_WORDS 6

/* The 22 bytes of the SHA2 sets (section 11.2) and two of zeros, as big-endian words. */
static inline void slh_address_words(uint32_t words[SLH_COMPRESSED_WORDS], const slh_address *at) {
    words[0] = (uint32_t)at->layer << 24 | (uint32_t)(at->tree >> 40);
    words[1] = (uint32_t)(at->tree >> 8);
    words[2] = (uint32_t)at->tree << 24 | (uint32_t)at->type << 16;
    words[3] = (uint32_t)at->key_pair << 16;
    words[4] = (uint32_t)at->level << 16 | at->index >> 16;
    words[5] = at->index << 16;
}

#endif
