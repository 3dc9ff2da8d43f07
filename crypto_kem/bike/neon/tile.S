/* void fill_tile(uint64_t limbs[32], const place *places, size_t count, uint32_t start);
 *
 * Writes the 16 vectors of limbs from `start`, a multiple of 16, for count >= 1 entries. It reads
 * one place more. The places and the limbs are secret, and no stack is used.
 *
 * An entry is multiplied into every sum, with one factor or the other zero for all but its own: the
 * first factor chooses a quad of sums, and the second one sum of the quad. The integer pipes choose
 * for the next entry meanwhile, which a compiler would not order them to.
 *
 *   x4        1                               v0-v3     the first factor of each quad
 *   x5, x6    the entry's two factors         v4, v5    the second factors of a quad's four sums
 *   w7, w8    its vector and quad in the tile v16-v31   the sums
 */
#include "sizes.h"

.macro fetch
    ldrh    w7, [x1]
    ldrb    w5, [x1, #2]
    ldrb    w6, [x1, #3]
    sub     w7, w7, w3
    lsr     w8, w7, #2
    lsl     x5, x4, x5
    lsl     x6, x4, x6
.endm

.macro first_factor quad
    cmp     w8, #\quad
    csel    x9, x5, xzr, eq
    fmov    d\quad, x9
.endm

.macro second_factors register, condition
    tst     w7, #2
    csel    x9, x6, xzr, \condition
    fmov    \register, x9
.endm

.macro multiply even, odd, quad, second
    umlal   \even\().2d, v\quad\().2s, \second\().s[0]
    umlal   \odd\().2d, v\quad\().2s, \second\().s[1]
.endm

    .text
    .global BIKE_NAME(fill_tile)
    .type   BIKE_NAME(fill_tile), %function
    .balign 16
BIKE_NAME(fill_tile):
    mov     x4, #1
    add     x2, x1, x2, lsl #2
    fetch
.irp sum, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    movi    v\sum\().2d, #0
.endr
.irp quad, 0, 1, 2, 3
    first_factor \quad
.endr
    second_factors d4, eq
1:  multiply v16, v17, 0, v4
    second_factors d5, ne
    add     x1, x1, #4
    multiply v20, v21, 1, v4
    fetch
    multiply v24, v25, 2, v4
    multiply v28, v29, 3, v4
    second_factors d4, eq
    multiply v18, v19, 0, v5
    first_factor 0
    multiply v22, v23, 1, v5
    first_factor 1
    multiply v26, v27, 2, v5
    first_factor 2
    multiply v30, v31, 3, v5
    first_factor 3
    cmp     x1, x2
    b.ne    1b

    st1     {v16.2d-v19.2d}, [x0], #64
    st1     {v20.2d-v23.2d}, [x0], #64
    st1     {v24.2d-v27.2d}, [x0], #64
    st1     {v28.2d-v31.2d}, [x0]
    ret
    .size   BIKE_NAME(fill_tile), . - BIKE_NAME(fill_tile)

    .section .note.GNU-stack, "", %progbits
