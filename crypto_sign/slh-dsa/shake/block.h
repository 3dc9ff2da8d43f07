/* The lanes at which the parts of PK.seed || address || one or two nodes || padding begin. */
#ifndef SLH_SHAKE_BLOCK_H
#define SLH_SHAKE_BLOCK_H

#include "hashes.h"

/* SHAKE's padding begins with the first of these, and the block's last lane ends with the second.
 */
#define SHAKE_SUFFIX 0x1f
#define LAST_PADDING_BIT (UINT64_C(1) << 63)

enum {
    ADDRESS = SLH_NODE_LANES,
    FIRST_NODE = ADDRESS + SLH_ADDRESS_LANES,
    INDEX_LANE = FIRST_NODE - 1, /* Its top byte is the lowest byte of the address's index. */
    SECOND_NODE = FIRST_NODE + SLH_NODE_LANES,
    AFTER_NODES = SECOND_NODE + SLH_NODE_LANES,
    LAST_LANE = SHAKE256_RATE / 8 - 1,
};

_Static_assert(AFTER_NODES <= LAST_LANE, "the input of H fits one block");

#endif
