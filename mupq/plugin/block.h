/* All that is needed to run a translation block, worked out once when QEMU translates it. */
#ifndef BLOCK_H
#define BLOCK_H

#include "decode.h"
#include "qemu_api.h"
#include "watch.h"

/* A watched function that starts in the block. Code can fall into one, so it need not be first. */
struct entry {
    const struct watch *watch;
    size_t instructions_before;
};

struct block {
    uint64_t start;
    uint64_t end; /* the address after its last instruction */
    size_t instructions;
    enum flow flow; /* of its last instruction; QEMU ends a block at every branch */
    size_t entry_count;
    struct entry entries[];
};

/* The result lives as long as QEMU does. */
struct block *block_describe(const struct qemu_plugin_tb *tb, decoder *decode,
                             const struct watch_list *watches);

#endif
