/* Tests the leaf of common/gf2x/leaf.h at every size, alone and under Toom-Cook and Karatsuba.
 * The sums in a nibble are largest when a spread word is all ones. An operand that repeats one
 * non-zero nibble causes that at some of the nine points, so all 15 are tried. */
#include "check.h"
#include "plain.h"

#define MOST (4 * LEAF_WORDS + 6)

static uint32_t a[MOST], b[MOST], actual[2 * MOST + 1], expected[2 * MOST + 1];
static uint32_t scratch[TOOM_SCRATCH_WORDS(MOST)];

static int agrees(size_t n, uint32_t nibble) {
    for (size_t i = 0; i < MOST; i++) {
        a[i] = nibble ? nibble * 0x11111111 : random_word();
        b[i] = nibble ? nibble * 0x11111111 : random_word();
    }
    memset(actual, 0xA5, sizeof actual);
    memset(expected, 0xA5, sizeof expected);
    plain_multiply(expected, a, b, n);
    toom(actual, a, b, n, scratch);
    return memcmp(actual, expected, sizeof actual) == 0;
}

static int test_leaf(void) {
    for (size_t n = 1; n <= LEAF_WORDS; n++) {
        for (uint32_t nibble = 0; nibble < 16; nibble++) {
            CHECK(agrees(n, nibble));
        }
    }
    return 1;
}

static int test_splitting(void) {
    for (size_t n = LEAF_WORDS + 1; n <= MOST; n++) {
        CHECK(agrees(n, 0));
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(leaf);
    RUN(splitting);
    return 0;
}
