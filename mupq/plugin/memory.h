#ifndef MEMORY_H
#define MEMORY_H

#include <stdio.h>
#include <stdlib.h>

/* realloc() that cannot fail: QEMU's callbacks have no way to return an error. */
static inline void *resize(void *old, size_t bytes) {
    void *memory = realloc(old, bytes);
    if (memory == NULL) {
        fputs("counting plugin: out of memory\n", stderr);
        abort();
    }
    return memory;
}

#endif
