#include "detour.h"

static struct {
    const struct block *last; /* NULL outside interrupts */
    size_t frames;            /* handlers, and the calls that they made, yet to return */
    uint64_t count;
} interrupt;

/* Where the replay goes on; 0 if there is none. */
static uint64_t replay_next;

static bool in_interrupt(const struct block *to) {
    const struct block *last = interrupt.last;
    if (last != NULL && last->flow != FLOW_PLAIN && branch_taken(last, to) &&
        !(last->start <= to->start && to->end < last->end)) {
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

static bool in_replay(const struct block *from, const struct block *to) {
    /* A branch back into `from` gives a block that reaches as far as `from` does. */
    bool starts = to->instructions == 1 && from->start <= to->start && to->end < from->end;
    bool goes_on = replay_next != 0 && to->start == replay_next && to->end <= from->end;
    replay_next = (starts || goes_on) && to->end < from->end ? to->end : 0;
    return starts || goes_on;
}

bool detour_takes(const struct block *from, const struct block *to) {
    return in_interrupt(to) || in_replay(from, to);
}

bool detour_in_interrupt(void) {
    return interrupt.last != NULL;
}

uint64_t detour_interrupts(void) {
    return interrupt.count;
}
