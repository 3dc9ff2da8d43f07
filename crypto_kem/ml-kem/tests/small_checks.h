/* The part of kernel_test.c for small/sums.h. */
#include "plain.h"

static int test_products(void) {
    uint8_t bytes[MLKEM_POLY_BYTES];
    ring_element expected = {{0}};
    packed_sum sum = {0};
    poly a, b, f;

    for (unsigned round = 0; round < 3 * PATTERNS; round++) {
        const unsigned pattern = round % PATTERNS, cut = 1 + round % (QUADS - 1);

        fill(&a, 0, 4095, round < PATTERNS ? 0 : round < 2 * PATTERNS ? pattern : 16);
        fill(&b, -MLKEM_NTT_BOUND, MLKEM_NTT_BOUND, pattern);
        const ring_element x = plain(&a), y = plain(&b);
        ring_element unreduced;

        add_quads(&sum, a.pair, &b, 0, cut);
        add_quads(&sum, a.pair + 2 * cut, &b, cut, QUADS - cut);
        memcpy(unreduced.c, a.c, sizeof a.c);
        ring_byte_encode(bytes, &unreduced, 12);
        add_encoded(&sum, bytes, &b);
        ring_multiply_add(&expected, &x, &y);
        ring_multiply_add(&expected, &x, &y);
        unpack_sum(&f, &sum);
        CHECK(is_within(&f, MLKEM_DOT_BOUND) &&
              equal(plain(&f), scaled(expected, MLKEM_DOT_FACTOR)));

        ring_element total = y;
        ring_add(&total, &expected);
        add_sum(&b, &sum);
        CHECK(equal(plain(&b), total));
    }
    return 1;
}
