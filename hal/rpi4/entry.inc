/* The first instructions of an image; aarch64/vectors.S goes on at EL1. The card's firmware enters
 * at EL2, or at EL3 without its stub. The loader enters at EL1, and keeps EL2. */
#include "levels.inc"

    park_other_cores
    leave_el3
    mrs x0, currentel
    cmp x0, #2 << 2
    b.ne .Lat_el1
    adr x0, idle_table
    msr vbar_el2, x0
    adr x1, .Lat_el1
    enter_el1 x1, HCR_RW
.Lat_el1:
