/* All that is needed to run a translation block, worked out once when QEMU translates it. */
#ifndef BLOCK_H
#define BLOCK_H

#include "decode.h"
#include "timing.h"
#include "watch.h"

/* A watched address in the block. Code can fall into a function, so it need not be the first. */
struct entry {
    const struct watch *watch;
    size_t instructions_before;
};

struct block {
    void *timing; /* the model's; NULL where it does not follow the block */
    size_t instructions;
    enum flow flow; /* of its last instruction; QEMU ends a block at every branch */
    bool unusual;   /* it starts a handler, or holds a forbidden instruction */
    bool tallied;   /* the ledger needs its runs, to price it or to report findings */
    bool starts_handler;
    bool forbidden;
    struct tally *tally;                                /* the ledger's last one for it */
    const struct watch *first_function, *last_function; /* in a profile */
    uint64_t start;
    uint64_t end;    /* the address after its last instruction */
    uint64_t target; /* of its last instruction; 0 if it has none, UINT64_MAX if it may be any */
    size_t entry_count;
    struct entry entries[];
};

/* The result lives as long as QEMU does. */
struct block *block_describe(const struct qemu_plugin_tb *tb, decoder *decode,
                             const struct timing_model *model, const struct watch_list *watches);

/* As the model's next_finding(), for any block and model. */
bool block_finding(const struct block *block, const struct timing_model *model, size_t index,
                   struct timing_finding *finding);

/* A plugin sees no flags, so only the next block shows whether a call or return was taken. */
static inline bool branch_taken(const struct block *from, const struct block *to) {
    return to->start != from->end;
}

#endif
