/* The bounds that vector.h and product.h state. The kernel test cannot reach them, since its
 * extreme elements are small once they are centred or in Montgomery form. */
#include "../product.h"
#include "check.h"
#include "tests/plain.h"

/* Whether x stands for `expected`, and is below thousandths / 1000 of q in size. */
static int within(uint16_t x, int64_t expected, int32_t thousandths) {
    const int32_t value = (int16_t)x, size = value < 0 ? -value : value;
    return canonical(value - expected) == 0 && 1000 * size < thousandths * MEDS_Q;
}

static int test_reduce(void) {
    for (int32_t first = INT16_MIN; first <= INT16_MAX; first += MEDS_LANES) {
        const lanes reduced = reduce(splat(first) + columns_of(0));
        for (int32_t lane = 0; lane < MEDS_LANES; lane++) {
            CHECK(within(reduced[lane], first + lane, 571));
        }
    }
    return 1;
}

/* Every residue, times the largest values that an elimination holds. */
static int test_times(void) {
    enum { LARGEST_ENTRY = 6 * MEDS_Q / 5 };

    for (int32_t y = -MEDS_Q; y <= MEDS_Q; y++) {
        const multiplier factor = multiplier_of(splat(y));
        const lanes x = splat(LARGEST_ENTRY) - columns_of(0), up = times(x, factor);
        const lanes twice = cross(x, factor, -x, factor);
        for (int32_t lane = 0; lane < MEDS_LANES; lane++) {
            CHECK(within(up[lane], x[lane] * y, 600));
            CHECK(within(twice[lane], 2 * x[lane] * y, 1200));
        }
    }
    return 1;
}

/* The longest sums of the largest factors, with either sign, in every shape of tile. */
static int test_longest_sums(void) {
    enum { RIGHT = 3 * MEDS_Q / 5, LEFT = 23 * MEDS_Q / 10 - MEDS_N };
    static matrix left, out;
    static paired right;

    for (size_t i = 0; i < MEDS_N; i++) {
        for (size_t j = 0; j < MEDS_N; j++) {
            left.e[i][j] = (fq)(LEFT + i);
            right.e[i / 2][2 * j + i % 2] = (fq)(j % 2 ? RIGHT - j : j - RIGHT);
        }
    }
    for (size_t rows = 1; rows <= MEDS_N; rows++) {
        poison(&out, sizeof out);
        product_any(
            (product){(fq *)&out, MEDS_STRIDE, AS_ROWS, (fq *)&left, MEDS_STRIDE, &right, MEDS_N},
            rows);
        for (size_t i = 0; i < rows; i++) {
            for (size_t j = 0; j < MEDS_N; j++) {
                const int64_t sum = (int64_t)MEDS_N * left.e[i][0] * right.e[0][2 * j];
                CHECK(matches(out.e[i][j], out.e[i][j]));
                CHECK(canonical(out.e[i][j] * MONTGOMERY_ONE - sum) == 0);
            }
        }
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(reduce);
    RUN(times);
    RUN(longest_sums);
    return 0;
}
