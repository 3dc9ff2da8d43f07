#include "regions.h"

#include "memory.h"
#include "output.h"

struct region {
    const struct watch *watch;
    size_t depth;
    uint64_t start;
    uint64_t hashed_before;
};

/* Outermost first. A watch is open at most once, which bounds the array. */
static struct region *open_regions;
static size_t open_count;

/* The outermost hashing call in progress, and the total of those that have returned. */
static struct {
    bool active;
    size_t depth;
    uint64_t start;
    uint64_t total;
} hashing;

static uint64_t hashed_until(uint64_t now) {
    return hashing.total + (hashing.active ? now - hashing.start : 0);
}

static bool is_open(const struct watch *watch) {
    for (size_t i = 0; i < open_count; i++) {
        if (open_regions[i].watch == watch) {
            return true;
        }
    }
    return false;
}

void regions_init(size_t watch_count) {
    open_regions = resize(NULL, (watch_count + 1) * sizeof *open_regions);
}

void regions_enter(const struct watch *watch, size_t depth, uint64_t now) {
    if (watch->hashing) {
        if (!hashing.active) {
            hashing.active = true;
            hashing.depth = depth;
            hashing.start = now;
        }
    } else if (!is_open(watch)) {
        open_regions[open_count++] = (struct region){watch, depth, now, hashed_until(now)};
    }
}

void regions_leave(size_t depth, uint64_t now) {
    if (hashing.active && hashing.depth > depth) {
        hashing.total = hashed_until(now);
        hashing.active = false;
    }
    while (open_count > 0 && open_regions[open_count - 1].depth > depth) {
        const struct region *region = &open_regions[--open_count];
        if (region->depth == depth + 1) {
            output_region(region->watch->index, now - region->start,
                          hashed_until(now) - region->hashed_before);
        } else {
            /* One of its callers returned, so it was left earlier, at a moment we did not see. */
            output_unfinished(region->watch->index);
        }
    }
}

void regions_finish(void) {
    while (open_count > 0) {
        output_unfinished(open_regions[--open_count].watch->index);
    }
}
