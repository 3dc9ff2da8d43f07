/* Four hashes of the SHA2 sets at once, one in each lane of a vector. */
#include <arm_neon.h>

#include "byte_order.h"

typedef uint32x4_t word;
#define ROTR(x, count) vsraq_n_u32(vshlq_n_u32(x, 32 - (count)), x, count)
#define EVERY_WAY vdupq_n_u32
#include "sha2/rounds.h"

/* Vector i gets word i of every way. */
INLINE void gather_nodes(word words[NODE_WORDS], const slh_node nodes[SLH_WAYS]) {
    UNROLL
    for (size_t i = 0; i < NODE_WORDS; i++) {
        word bytes = EVERY_WAY(0);
        UNROLL
        for (size_t way = 0; way < SLH_WAYS; way++) {
            bytes[way] = load_le32((const uint8_t *)&nodes[way] + 4 * i);
        }
        words[i] = (word)vrev32q_u8((uint8x16_t)bytes);
    }
}

INLINE void scatter_nodes(slh_node nodes[SLH_WAYS], const word words[NODE_WORDS]) {
    UNROLL
    for (size_t i = 0; i < NODE_WORDS; i++) {
        const word bytes = (word)vrev32q_u8((uint8x16_t)words[i]);
        UNROLL
        for (size_t way = 0; way < SLH_WAYS; way++) {
            store_le32((uint8_t *)&nodes[way] + 4 * i, bytes[way]);
        }
    }
}

INLINE void gather_addresses(word words[SLH_COMPRESSED_WORDS], const slh_address at[SLH_WAYS]) {
    uint32_t each[SLH_WAYS][SLH_COMPRESSED_WORDS];

    UNROLL
    for (size_t way = 0; way < SLH_WAYS; way++) {
        slh_address_words(each[way], &at[way]);
    }
    UNROLL
    for (size_t i = 0; i < SLH_COMPRESSED_WORDS; i++) {
        words[i] = (word){each[0][i], each[1][i], each[2][i], each[3][i]};
    }
}

void slh_chains(slh_hasher *hasher, slh_node *nodes, const slh_address *at, uint32_t steps) {
    word words[NODE_WORDS], address[SLH_COMPRESSED_WORDS];

    gather_addresses(address, at);
    gather_nodes(words, nodes);
    hash_along_chain(words, hasher->seeded, address, steps);
    scatter_nodes(nodes, words);
}

void slh_pairs(slh_hasher *hasher, slh_node *parents, const slh_address *at, const slh_node *left,
               const slh_node *right) {
#if SLH_N == 16
    word words[2 * NODE_WORDS], address[SLH_COMPRESSED_WORDS];

    gather_addresses(address, at);
    gather_nodes(words, left);
    gather_nodes(words + NODE_WORDS, right);
    hash_block(words, hasher->seeded, address, words, 2 * NODE_WORDS);
    scatter_nodes(parents, words);
#else
    /* H is SHA-512. A vector has only two lanes for it, and a rotation takes two instructions. */
    for (size_t way = 0; way < SLH_WAYS; way++) {
        slh_pair(hasher, &parents[way], &at[way], &left[way], &right[way]);
    }
#endif
}
