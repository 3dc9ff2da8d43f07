/* Which account the running code is charged to.
 *
 * A region runs from a function's first instruction to the one that returns from its frame, both
 * included. Entering a function again before then (recursion, a loop) opens no second region.
 * `depth` is that of the call stack. */
#ifndef REGIONS_H
#define REGIONS_H

#include "ledger.h"

/* NULL outside regions. */
extern struct account *current_account;

/* The next instruction is the first of a counted or hashing function. */
void regions_enter(const struct watch *watch, size_t depth);

/* The next instruction is in `function` of a profile. */
enum arrival { BY_CALL, BY_JUMP_TO_START, BY_OTHER_WAY };
void regions_reach(const struct watch *function, size_t depth, enum arrival arrival);

/* A return has brought the call stack down to `depth`. */
void regions_leave(size_t depth);

/* The run is over: reports the regions that are still open. */
void regions_finish(void);

/* How many regions have returned. */
uint64_t regions_returned(void);

#endif
