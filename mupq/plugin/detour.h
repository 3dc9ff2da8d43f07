/* Blocks that run, but are no part of the instruction stream that is being counted.
 *
 * - Interrupts. They come by the host's clock, so counting them would make runs differ.
 * - Replays. From version 8.2 QEMU abandons a block at a device access, runs that instruction
 *   unseen, and then the rest as a new block. The abandoned block has already been counted whole.
 */
#ifndef DETOUR_H
#define DETOUR_H

#include "block.h"

/* Whether `to` starts inside `from`, at a place that `from` cannot jump to. */
static inline bool is_replay(const struct block *from, const struct block *to) {
    return to->end == from->end && to->start > from->start && to->start != from->target &&
           from->target != UINT64_MAX;
}

/* Whether `to` is part of a detour. `from` is the last block that was not. It must be asked about
 * each handler, each replay, and each block after one for which it said yes. */
bool detour_takes(const struct block *from, const struct block *to);

/* Whether the block last asked about belongs to an interrupt. */
bool detour_in_interrupt(void);

/* How many interrupts have been taken. */
uint64_t detour_interrupts(void);

#endif
