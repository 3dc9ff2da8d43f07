/* hashes.h for the SHAKE sets, one hash at a time. The input of F or H is a single block, so the
 * hasher keeps that block and rewrites only the lanes that change. */
#include "block.h"
#include "permute.h"

/* Converts whole lanes of bytes to the state's form. */
static void load_lanes(uint64_t *lanes, const void *bytes, unsigned int count) {
    for (unsigned int i = 0; i < count; i++) {
        lanes[i] = 0;
    }
    KeccakF1600_StateXORBytes(lanes, bytes, 0, 8 * count);
}

void slh_node_load(slh_node *node, const uint8_t bytes[SLH_N]) {
    load_lanes(node->lanes, bytes, SLH_NODE_LANES);
}

void slh_node_store(uint8_t bytes[SLH_N], const slh_node *node) {
    KeccakF1600_StateExtractBytes((uint64_t *)node->lanes, bytes, 0, SLH_N);
}

void slh_hasher_init(slh_hasher *hasher, const uint8_t pk_seed[SLH_N]) {
    static const uint64_t suffix = SHAKE_SUFFIX, last_bit = LAST_PADDING_BIT;

    memset(hasher, 0, sizeof *hasher);
    load_lanes(hasher->block, pk_seed, SLH_NODE_LANES);
    load_lanes(&hasher->suffix, &suffix, 1);
    load_lanes(hasher->block + LAST_LANE, &last_bit, 1);
    hasher->block[SECOND_NODE] = hasher->suffix;
}

static inline void set_address(slh_hasher *hasher, const slh_address *at) {
    uint64_t lanes[SLH_ADDRESS_LANES];

    slh_address_lanes(lanes, at);
    load_lanes(hasher->block + ADDRESS, lanes, SLH_ADDRESS_LANES);
}

/* Unlike memcpy, this tells the compiler that the words are aligned. */
static inline slh_node *node_at(slh_hasher *hasher, size_t lane) {
    return (slh_node *)(hasher->block + lane);
}

void slh_chain(slh_hasher *hasher, slh_node *node, const slh_address *at, uint32_t steps) {
    set_address(hasher, at);
    for (uint32_t index = at->index; steps > 0; index++) {
        *node_at(hasher, FIRST_NODE) = *node;
        permute_to_node(node, hasher->block);
        if (--steps > 0) {
            xor_top_byte(hasher->block + INDEX_LANE, index ^ (index + 1));
        }
    }
}

void slh_pair(slh_hasher *hasher, slh_node *parent, const slh_address *at, const slh_node *left,
              const slh_node *right) {
    set_address(hasher, at);
    *node_at(hasher, FIRST_NODE) = *left;
    *node_at(hasher, SECOND_NODE) = *right;
    hasher->block[AFTER_NODES] ^= hasher->suffix;
    permute_to_node(parent, hasher->block);
    hasher->block[AFTER_NODES] ^= hasher->suffix;
    *node_at(hasher, SECOND_NODE) = (slh_node){{hasher->suffix}};
}

void slh_list_begin(const slh_hasher *hasher, slh_stream *list, const slh_address *at) {
    uint64_t lanes[SLH_ADDRESS_LANES];

    slh_stream_init(list);
    slh_list_add(list, (const slh_node *)hasher->block);
    slh_address_lanes(lanes, at);
    slh_stream_absorb(list, (const uint8_t *)lanes, sizeof lanes);
}
