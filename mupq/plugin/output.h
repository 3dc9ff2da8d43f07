/* The report that report.py reads: a line for each event, a word and then decimal numbers.
 * `watch` is a function's index in the watch list. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* False, after a message, if the file cannot be written. */
bool output_open(const char *path);

void output_region(size_t watch, uint64_t instructions, uint64_t hashing_instructions);

/* The function was entered, and not seen to return. */
void output_unfinished(size_t watch);

/* The shadow call stack overflowed, so no count holds. */
void output_too_deep(void);

/* Marks the report as whole. */
void output_close(void);

#endif
