/* The report that report.py reads: a line for each event, a word and then decimal numbers.
 * `watch` is an index into the watch list. An account's id holds until the next `settled`. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "ledger.h"

/* False, after a message, if the file cannot be written. */
bool output_open(const char *path);

/* The counted call with this account has returned. */
void output_region(size_t account);

/* The function was entered, and not seen to return. */
void output_unfinished(size_t watch);

void output_account(const struct account *account);
void output_unknown(size_t account, uint64_t runs, const struct timing_finding *finding);

/* All accounts of an outermost counted call have been written. */
void output_settled(void);

void output_forbidden(const struct timing_finding *finding);

/* The shadow call stack overflowed, so no count holds. */
void output_too_deep(void);

/* Marks the report as whole. `ending` is exit, idle, time or calls, and `address` that of the last
 * block to start. */
void output_close(const char *ending, uint64_t address, uint64_t interrupts, bool has_cycles);

#endif
