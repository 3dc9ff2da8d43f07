/* void advance(window *w, uint32_t units)
 * The contract is in ../opt/primitives.h. The words and `units` are secret. Stack: 36 bytes.
 *
 * The three bits of `units` stand in GE, V and C, so that each conditional copy of a word is one
 * SEL or one conditional MOV. An instruction whose condition fails takes its cycle all the same.
 * Loops end on TEQ, which keeps those flags. */
#include "function.inc"
#include "layout.h"

at  .req r0
end .req r1

#define USED (BIKE_R % 32)
#define LAST (4 * (BIKE_R / 32))
#define UNIT (4 * UNIT_WORDS)

/* Blocks of four units. Three of them bring the registers back to their roles. */
#define BLOCKS BIKE_CEIL(ROW_UNITS, 4)
#define BLOCKS_A_TURN 12

/* Four more words of the next turn, from `below` and the four after it. `top` is the next `below`. */
.macro continue_turn below, top
    ldr.w r4, [at, #offset]
    ldr.w r5, [at, #offset + 4]
    ldr.w r6, [at, #offset + 8]
    ldr.w \top, [at, #offset + 12]
    shifted_word \below, r4, 0
    shifted_word r4, r5, 4
    shifted_word r5, r6, 8
    shifted_word r6, \top, 12
    .set offset, offset + 16
.endm

.macro shifted_word low, high, place
    lsr.w \low, \low, #32 - USED
    orr.w \low, \low, \high, lsl #USED
    str.w \low, [r12, #offset + \place]
.endm

/* Four words of a chain. a0 has been through two copies, a1 and a2 through one, and a3 - a6 through
 * none. The block before left its last result in `held`: a store that follows a load hides the
 * load's second cycle. */
.macro block held, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10
    ldr.w \a7, [at, #offset + 7 * UNIT]
    ldr.w \a8, [at, #offset + 8 * UNIT]
    ldr.w \a9, [at, #offset + 9 * UNIT]
    ldr.w \a10, [at, #offset + 10 * UNIT]
    .if offset >= UNIT
        str.w \held, [at, #offset - UNIT]
    .endif
    sel \a3, \a7, \a3
    sel \a4, \a8, \a4
    sel \a5, \a9, \a5
    sel \a6, \a10, \a6
    itttt vs
    movvs \a1, \a3
    movvs \a2, \a4
    movvs \a3, \a5
    movvs \a4, \a6
    itttt cs
    movcs \a0, \a1
    movcs \a1, \a2
    movcs \a2, \a3
    movcs \a3, \a4
    str.w \a0, [at, #offset]
    str.w \a1, [at, #offset + UNIT]
    str.w \a2, [at, #offset + 2 * UNIT]
    .set offset, offset + 4 * UNIT
.endm

/* Calls `action` with the registers in the roles that they have at this offset. */
.macro with_roles action
    .if offset / (4 * UNIT) % 3 == 0
        \action r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr
    .elseif offset / (4 * UNIT) % 3 == 1
        \action r6, r7, r8, r9, r10, r11, r12, lr, r2, r3, r4, r5
    .else
        \action r10, r11, r12, lr, r2, r3, r4, r5, r6, r7, r8, r9
    .endif
.endm

.macro start_chain held, a0, a1, a2, a3, a4, a5, a6, rest:vararg
    .set place, 0
    .irp word, \a0, \a1, \a2, \a3, \a4, \a5, \a6
        ldr.w \word, [at, #place]
        .set place, place + UNIT
    .endr
    sel \a0, \a4, \a0
    sel \a1, \a5, \a1
    sel \a2, \a6, \a2
    it vs
    movvs \a0, \a2
.endm

.macro finish_chain held, rest:vararg
    str.w \held, [at, #offset - UNIT]
.endm

#define TURNS ((BLOCKS - 1) / BLOCKS_A_TURN)
#define TURN_BYTES (BLOCKS_A_TURN * 4 * UNIT)

function BIKE_NAME(advance)
    push.w {r4-r11, lr}
    movw r12, #LAST
    add.w r12, r12, at
    ldr.w r2, [at]
    .set offset, 4
    .rept 1 + (UNIT * (ROW_UNITS + REACH) - LAST - 8) / 32
        .if offset + LAST < UNIT * (ROW_UNITS + REACH)
            continue_turn r2, r3
        .endif
        .if offset + LAST < UNIT * (ROW_UNITS + REACH)
            continue_turn r3, r2
        .endif
    .endr

    /* GE is bit 2, V bit 1 and C bit 0. */
    sbfx r2, r1, #2, #1
    lsl.w r3, r1, #29
    and.w r1, r1, #2
    orr.w r3, r3, r1, lsl #27
    msr APSR_nzcvq, r3
    uadd8 r2, r2, r2

    add.w r2, at, #UNIT
    vmov s0, r2
.Lchain:
    movw end, #TURNS * TURN_BYTES
    add.w end, end, at
    .set offset, 0
    with_roles start_chain
    with_roles block
.Lturn:
    .rept BLOCKS_A_TURN
        with_roles block
    .endr
    add.w at, at, #TURN_BYTES
    teq at, end
    bne.w .Lturn
    .set offset, 4 * UNIT
    .rept (BLOCKS - 1) % BLOCKS_A_TURN
        with_roles block
    .endr
    with_roles finish_chain

    movw end, #TURNS * TURN_BYTES - 4
    sub.w at, at, end
    vmov end, s0
    teq at, end
    bne.w .Lchain
    pop.w {r4-r11, pc}
end_function BIKE_NAME(advance)
