#include "detour.h"

static struct {
    const struct block *last; /* NULL outside interrupts */
    size_t frames;            /* handlers, and the calls that they made, yet to return */
    uint64_t count;
} interrupt;

static bool in_interrupt(const struct block *to) {
    const struct block *last = interrupt.last;
    if (last != NULL && last->flow != FLOW_PLAIN && branch_taken(last, to) &&
        !is_replay(last, to)) {
        if (last->flow == FLOW_CALL) {
            interrupt.frames++;
        } else {
            interrupt.frames--;
        }
    }
    /* Inside an interrupt, this is a loop, a call or a jump: nested interrupts are not followed. */
    if (to->starts_handler && interrupt.frames == 0) {
        interrupt.frames = 1;
        interrupt.count++;
    }
    interrupt.last = interrupt.frames > 0 ? to : NULL;
    return interrupt.frames > 0;
}

bool detour_takes(const struct block *from, const struct block *to) {
    return in_interrupt(to) || is_replay(from, to);
}

bool detour_in_interrupt(void) {
    return interrupt.last != NULL;
}

uint64_t detour_interrupts(void) {
    return interrupt.count;
}
