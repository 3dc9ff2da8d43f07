/* int16_t *take_candidates(int16_t *next, const int16_t *end, uint64_t *lanes, unsigned groups),
 * of ../opt/primitives.h.
 *
 * Everything is public. It uses 28 bytes of stack.
 *
 * The candidates go straight from Keccak's bit-interleaved state to the polynomial. Four exchanges
 * turn a lane's even and odd bits into its halfwords: 0 and 2 in one register, and 1 and 3 in the
 * other. Three halfwords hold four candidates, which are cut out from where they then lie. */
#include "function.inc"
#include "sizes.h"

#define take_candidates MLKEM_NAME(take_candidates)

next    .req r0
limit   .req r1
lanes   .req r2
groups  .req r3
t       .req r4
modulus .req r5

/* Three lanes, and the halfwords of the group that each register ends up with. */
even0 .req r6  /* 0, 2 */
odd0  .req r7  /* 1, 3 */
even1 .req r8  /* 4, 6 */
odd1  .req r9  /* 5, 7 */
even2 .req r12 /* 8, 10 */
odd2  .req lr  /* 9, 11 */

/* Exchanges the bits of a under the mask with those `width` places lower in b. */
.macro exchange a, b, width, mask
    eor.w t, \a, \b, lsl #\width
    and.w t, t, #\mask
    eor.w \a, \a, t
    eor.w \b, \b, t, lsr #\width
.endm

.macro to_halfwords even, odd
    exchange \even, \odd, 1, 0xaaaaaaaa
    exchange \even, \odd, 2, 0xcccccccc
    exchange \even, \odd, 4, 0xf0f0f0f0
    exchange \even, \odd, 8, 0xff00ff00
.endm

/* Appends t if it is below q. An IT that follows a 16-bit instruction takes no cycle. */
.macro offer
    cmp.n t, modulus
    it lo
    strhlo t, [next], #2
.endm

/* A candidate that lies within one register. */
.macro within word, first_bit
    ubfx t, \word, #\first_bit, #12
    offer
.endm

/* One that has `count` bits from the top of the halfword at bit `place` of a, and the rest from
 * the low half of b. */
.macro into_low a, place, count, b
    ubfx t, \a, #\place + 16 - \count, #\count
    bfi t, \b, #\count, #12 - \count
    offer
.endm

/* The same, with the rest from the high half of b. */
.macro into_high a, place, count, b
    .if \place
    pkhtb t, \b, \a, asr #16
    .else
    pkhbt t, \a, \b
    .endif
    within t, (16 - \count)
.endm

function take_candidates
    push.w {r4-r9, lr}
    movw modulus, #MLKEM_Q
1:  ldmia.w lanes!, {even0, odd0, even1, odd1, even2, odd2}
    to_halfwords even0, odd0
    to_halfwords even1, odd1
    to_halfwords even2, odd2
    /* Halfwords 0 to 2. */
    within even0, 0
    into_low even0, 0, 4, odd0
    into_high odd0, 0, 8, even0
    within even0, 20
    /* Halfwords 3 to 5. */
    within odd0, 16
    into_low odd0, 16, 4, even1
    into_low even1, 0, 8, odd1
    within odd1, 4
    /* Halfwords 6 to 8. */
    within even1, 16
    into_high even1, 16, 4, odd1
    into_low odd1, 16, 8, even2
    within even2, 4
    /* Halfwords 9 to 11. */
    within odd2, 0
    into_high odd2, 0, 4, even2
    into_high even2, 16, 8, odd2
    within odd2, 20
    cmp.n next, limit
    bhs.n 2f
    subs.w groups, groups, #1
    bne.w 1b
2:  pop.w {r4-r9, pc}
end_function take_candidates
