/* Each kernel on crafted secrets, for the taint check of `pqcortex ct`: zeros, all ones and bunched
 * positions. Code that does not run is not checked. */
#include "ct/marks.h"
#include "operands.h"

int main(void) {
    static operands space;
    operands *const o = &space;

    protocol_begin(CLOCK_FAST);
    for (pattern kind = ONES; kind < PATTERNS; kind++) {
        fill_operands(o, kind, LOWEST + kind - ONES);
        ct_mark_secret(o, sizeof *o);
#define CALL(name, kernel, ...) kernel(__VA_ARGS__);
        EACH_KERNEL(CALL)
    }
    protocol_end();
    return 0;
}
