#include "walk.h"

#include "ct.h"

/* The least entry that is at least `from`, or r if no entry below r is. */
static uint32_t next_stop(const uint32_t *stops, size_t count, uint32_t from) {
    uint32_t least = BIKE_R - from;

    for (size_t i = 0; i < count; i++) {
        const uint32_t distance = stops[i] - from, gain = distance - least;
        least += gain & ct_negative((int32_t)(gain & ~distance));
    }
    return from + least;
}

void plan_walk(walk_step *walk, size_t steps, const uint32_t *stops, size_t count,
               unsigned unit_log, uint32_t reach) {
    uint32_t from = 0, unit = 0;

    for (size_t i = 0; i < steps; i++) {
        const uint32_t stop = next_stop(stops, count, from), gap = (stop >> unit_log) - unit;
        const uint32_t near = ct_negative((int32_t)(gap - reach - 1));
        const uint32_t arrives = near & ct_negative((int32_t)(stop - BIKE_R));
        const uint32_t units = ct_select(near, gap, reach);

        walk[i] = (walk_step)(units | (stop & ((1u << unit_log) - 1)) << 8 | (arrives & 0x8000));
        unit += units;
        from = ct_select(arrives, stop + 1, from);
    }
}
