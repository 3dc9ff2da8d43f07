/* What the hostile-input programs share. A run takes the group of cases that the job's message
 * names. Its first fault ends it with an ERROR line that ends with "(CALL: CASE)". */
#ifndef HARNESS_HOSTILE_CASES_H
#define HARNESS_HOSTILE_CASES_H

#include <stddef.h>
#include <stdint.h>

#include "guard.h"

/* Room for a guarded buffer at any offset from a word. */
#define STORAGE_BYTES(bytes) (GUARDED_BYTES(bytes) + 8)

typedef struct {
    const char *name;
    void (*run)(void);
} case_group;

/* The whole of main(). A group without a name ends the list. */
int run_named_group(const case_group *groups);

/* Describes the input of the calls that follow. A '%' in the text stands for the number. */
void set_case(const char *text, size_t number);

/* These surround a call into the scheme. They check the guards of every buffer in the list, which
 * NULL ends, and that none has changed but for the first `outputs`. */
void begin_call(const char *call, guarded_buffer *const buffers[], size_t outputs);
void end_call(void);

/* What to pass for an input of the call that has begun. On the host it is a read-only copy that
 * ends where memory does, so that reading too far faults. Elsewhere it is the buffer itself. */
const uint8_t *fenced(const guarded_buffer *input);

/* The nth of `count` positions that are spread evenly from the first byte to the last. */
static inline size_t spread(size_t n, size_t count, size_t bytes) {
    return n * (bytes - 1) / (count - 1);
}

/* Runs an operation, then again with its first and with its last randombytes() call failing. It
 * must then fail, and leave each secret output, of a list that NULL ends, as it was or blank. */
void starve(int (*operation)(void), guarded_buffer *const outputs[]);

#endif
