/* Tests the product and the reduction of common/gf2x/clmul/ at every size that has code of its
 * own, and at the first sizes that are split in a loop. */
#include "check.h"
#include "plain.h"

#define MOST 29
#define WORDS (2 * LIMB_WORDS) /* of 32 bits, in a limb */

/* One more word puts the operands off their alignment, or shows a write past the end. */
static uint32_t a[WORDS * MOST + 1], b[WORDS * MOST + 1];
static uint32_t actual[2 * WORDS * MOST + 1], expected[2 * WORDS * MOST + 1];
static limb scratch[CLMUL_SCRATCH_LIMBS(MOST)];

static int test_every_size(void) {
    for (size_t n = 1; n <= MOST; n++) {
        fill_bits(a, sizeof a, 8 * sizeof a, RANDOM);
        fill_bits(b, sizeof b, 8 * sizeof b, RANDOM);
        memset(actual, 0xA5, sizeof actual);
        memset(expected, 0xA5, sizeof expected);
        plain_multiply(expected, a + 1, b + 1, WORDS * n);
        clmul_multiply((limb *)actual, (limb *)(a + 1), (limb *)(b + 1), n, scratch);
        CHECK(memcmp(actual, expected, sizeof actual) == 0);
    }
    return 1;
}

static int test_reduction(void) {
    for (uint32_t r = 3; r < 3 * 8 * LIMB_BYTES; r += 14) {
        fill_bits(actual, sizeof actual, 2 * r, RANDOM);
        memset(expected, 0, sizeof expected);
        for (uint32_t j = 0; j < r; j++) {
            add_bit(expected, j, get_bit(actual, j) ^ get_bit(actual, r + j));
        }
        clmul_reduce((limb *)actual, (limb *)actual, r);
        CHECK(memcmp(actual, expected, LIMB_BYTES * CLMUL_LIMBS(r)) == 0);
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(every_size);
    RUN(reduction);
    return 0;
}
