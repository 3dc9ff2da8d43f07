/* A destination for output that may not fit RAM. It takes each byte once, in order, and gives
 * nothing back. To make one, put a `sink` first in a structure of your own. */
#ifndef SINK_H
#define SINK_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct sink {
    /* Appends any number of bytes, from any address, and returns 0 on success. The bytes may be
     * secret. After a failure, what the sink holds is incomplete and the caller writes no more. */
    int (*write)(struct sink *self, const uint8_t *bytes, size_t count);
} sink;

static inline int sink_write(sink *out, const void *bytes, size_t count) {
    return out->write(out, bytes, count);
}

/* Fills a buffer. A write that does not fit fails, and stores nothing. */
typedef struct {
    sink sink;
    uint8_t *next;
    size_t room;
} memory_sink;

static inline int memory_sink_write(sink *self, const uint8_t *bytes, size_t count) {
    memory_sink *memory = (memory_sink *)self;
    if (count > memory->room) {
        return -1;
    }
    memcpy(memory->next, bytes, count);
    memory->next += count;
    memory->room -= count;
    return 0;
}

static inline sink *memory_sink_open(memory_sink *memory, void *buffer, size_t bytes) {
    *memory = (memory_sink){{memory_sink_write}, buffer, bytes};
    return &memory->sink;
}

#endif
