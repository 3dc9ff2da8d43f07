/* Follows the blocks that one core runs, and charges each to an account. */
#ifndef TRACE_H
#define TRACE_H

#include "block.h"

/* The run is stopped once `max_calls` regions have returned. */
void trace_init(const struct timing_model *model, uint64_t max_calls);

/* QEMU's callback before a block runs; `data` is its struct block. */
void trace_block(unsigned int cpu, void *data);

/* Completes the report; see output_close() for `ending`. */
void trace_finish(const char *ending);

#endif
