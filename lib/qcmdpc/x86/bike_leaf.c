/* BIKE's leaf for a core with a carry-less multiplier. It is BIKE's whole product, which runs
 * Karatsuba's method by itself. */
#include "ct.h"
#include "gf2x/clmul/clmul.h"
#include "lanes.h"

/* The leaf takes all of an operand up to this r, and so at the sizes of the paper and of BIKE. */
#define LEAF_BITS (42 * 1024)
#define USED_LIMBS(n) (4 * (n) + CLMUL_SCRATCH_LIMBS(n)) /* two operands, product and scratch */

CT_DEFINE_STACK_WIPE(wipe_stack, CLMUL_STACK)

static void copy_padded(limb *to, size_t limbs, const uint32_t *from, size_t words) {
    to[limbs - 1] = (limb){0};
    memcpy(to, from, words * sizeof *from);
}

/* The product needs whole limbs, and is faster if they are aligned. The caller's arrays are
 * neither, so it works on copies. */
static void limb_leaf(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t words) {
    const size_t n = CLMUL_LIMBS(32 * words);
    limb room[USED_LIMBS(CLMUL_LIMBS(LEAF_BITS))] __attribute__((aligned(LANES_BYTES)));
    limb *const left = room, *const right = room + n, *const result = room + 2 * n;

    copy_padded(left, n, a, words);
    copy_padded(right, n, b, words);
    clmul_multiply(result, left, right, n, result + 2 * n);
    memcpy(product, result, 2 * words * sizeof *product);
    ct_wipe(room, USED_LIMBS(n) * sizeof *room);
    wipe_stack();
}

const karatsuba_leaf qcmdpc_bike_leaf = {limb_leaf, LEAF_BITS / 32, 1};
