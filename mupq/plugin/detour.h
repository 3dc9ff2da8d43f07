/* Blocks that run, but are no part of the instruction stream that is being counted.
 *
 * - Interrupts. They come by the host's clock, so counting them would make runs differ.
 * - Replays. From version 8.2 QEMU abandons a block at a device access, runs that instruction as
 *   a block of its own, and then the rest. The abandoned block has already been counted whole. */
#ifndef DETOUR_H
#define DETOUR_H

#include "block.h"

/* Whether `to` is part of a detour. `from` is the last block that was not. It must be asked about
 * every unusual block, and about every block after one for which it said yes. */
bool detour_takes(const struct block *from, const struct block *to);

/* Whether the block last asked about belongs to an interrupt. */
bool detour_in_interrupt(void);

/* How many interrupts have been taken. */
uint64_t detour_interrupts(void);

#endif
