/* void pack_groups(fq *buffer, size_t groups)
 * The contract is in ../kernels.h; elements are secret and within (-q, q).
 *
 * A word holds two elements. UADD16 and SEL make both canonical, SMUAD joins them into a piece of
 * 2 * MEDS_BITS bits, and eight pieces are shifted into place. Stack: 36 bytes. */
#include "macros.inc"

in      .req r0
end     .req r1
out     .req r2
moduli  .req r3
weights .req r12
spare   .req lr
/* r4 - r11 hold a group. */

#define PIECE_BITS (2 * MEDS_BITS)

.macro join piece
    uadd16 spare, \piece, moduli /* carries, and so selects the sum, where a half is negative */
    sel \piece, spare, \piece
    smuad \piece, \piece, weights
.endm

/* Adds a piece to the `held` bits that `previous` holds. What is left over stays in `piece`. */
.macro place piece, previous
    .if held == 0
        .set held, PIECE_BITS
    .elseif held + PIECE_BITS < 32
        orr.w \piece, \previous, \piece, lsl #held
        .set held, held + PIECE_BITS
    .else
        orr.w \previous, \previous, \piece, lsl #held
        str.w \previous, [out], #4
        .if held + PIECE_BITS > 32
            lsr.w \piece, \piece, #32 - held
        .endif
        .set held, held + PIECE_BITS - 32
    .endif
.endm

function MEDS_NAME(pack_groups)
    push.w {r4-r11, lr}
    cmp.w r1, #0
    beq.w 2f
    add.w end, in, r1, lsl #5
    mov.w out, in
    load_constant moduli, (0x10001*MEDS_Q)
    load_constant weights, (1+(0x10000<<MEDS_BITS))

1:  ldm.w in!, {r4-r11}
    .irp piece, r4, r5, r6, r7, r8, r9, r10, r11
        join \piece
    .endr
    .set held, 0
    place r4, none
    place r5, r4
    place r6, r5
    place r7, r6
    place r8, r7
    place r9, r8
    place r10, r9
    place r11, r10
    .if held == 16
        strh.w r11, [out], #2
    .endif
    cmp.w in, end
    bne.w 1b
2:  pop.w {r4-r11, pc}
end_function MEDS_NAME(pack_groups)
