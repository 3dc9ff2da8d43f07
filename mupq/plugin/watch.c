#include "watch.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "memory.h"

bool watch_list_load(struct watch_list *list, const char *path) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
        return false;
    }
    char role[8];
    uint64_t address;
    int fields;
    while ((fields = fscanf(file, "%7s %" SCNx64, role, &address)) == 2) {
        list->items = resize(list->items, (list->count + 1) * sizeof *list->items);
        list->items[list->count] = (struct watch){address, list->count, strcmp(role, "hash") == 0};
        list->count++;
    }
    fclose(file);
    if (fields != EOF) {
        fprintf(stderr, "%s: line %zu is not a role and an address\n", path, list->count + 1);
    }
    return fields == EOF;
}
