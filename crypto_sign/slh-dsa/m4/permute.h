/* The functions of opt/permute.h, on the Cortex-M4's bit-interleaved state. */
#ifndef SLH_PERMUTE_H
#define SLH_PERMUTE_H

#include "hashes.h"
#include "keccak_first_row.h"

static inline void permute_to_node(slh_node *node, const uint64_t block[KECCAKF1600_LANES]) {
    uint64_t row[KECCAK_ROW_LANES];

    KeccakF1600_FirstRow(block, row);
    for (size_t i = 0; i < SLH_NODE_LANES; i++) {
        node->lanes[i] = row[i];
    }
}

/* Bit 56 + i of a lane is bit 28 + i / 2 of its word i mod 2. */
static inline void xor_top_byte(uint64_t *lane, uint32_t value) {
    const uint32_t even = (value & 1) | (value >> 1 & 2), odd = (value >> 1 & 1) | (value >> 2 & 2);

    *lane ^= (uint64_t)(odd << 28) << 32 | even << 28;
}

#endif
