/* A region runs from a function's first instruction to the one that returns from its frame, both
 * included. Entering a function again before then (recursion, a loop) opens no second region.
 * `now` is the number of instructions executed so far, `depth` that of the call stack. */
#ifndef REGIONS_H
#define REGIONS_H

#include "watch.h"

void regions_init(size_t watch_count);

/* The next instruction is the first of a watched function. */
void regions_enter(const struct watch *watch, size_t depth, uint64_t now);

/* A return has brought the call stack down to `depth`. */
void regions_leave(size_t depth, uint64_t now);

/* The run is over: reports the regions that are still open. */
void regions_finish(void);

#endif
