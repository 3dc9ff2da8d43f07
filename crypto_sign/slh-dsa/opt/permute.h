/* What shake/hashes.c needs of Keccak, on any core's form of the state. */
#ifndef SLH_PERMUTE_H
#define SLH_PERMUTE_H

#include "hashes.h"

/* The first lanes of the permuted block, which itself stays as it is. */
static inline void permute_to_node(slh_node *node, const uint64_t block[KECCAKF1600_LANES]) {
    uint64_t state[KECCAKF1600_LANES];

    memcpy(state, block, sizeof state);
    KeccakF1600_StatePermute(state);
    memcpy(node, state, sizeof *node);
}

/* The value is below 16. */
static inline void xor_top_byte(uint64_t *lane, uint32_t value) {
    const uint64_t bytes = (uint64_t)value << 56;

    KeccakF1600_StateXORBytes(lane, (const uint8_t *)&bytes, 0, sizeof bytes);
}

#endif
