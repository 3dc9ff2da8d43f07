/* The functions whose entries matter. The host lists them, one a line: `count ADDRESS` or
 * `hash ADDRESS`, in hexadecimal. */
#ifndef WATCH_H
#define WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct watch {
    uint64_t address;
    size_t index; /* its line in the list, from 0 */
    bool hashing; /* counts towards the hashing share, and is no region itself */
};

struct watch_list {
    struct watch *items;
    size_t count;
};

/* False, after a message, if the file cannot be read. */
bool watch_list_load(struct watch_list *list, const char *path);

#endif
