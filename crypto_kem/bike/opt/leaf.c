#include "leaf.h"

#define SPREAD 0x11111111u
#define POINTS 9

/* Point 3i + j is part j of half i. The third of each is the sum of the other two. */
static inline uint32_t evaluate(uint32_t word, size_t point) {
    word = point < 3 ? word : point < 6 ? word >> 2 : word ^ word >> 2;
    word = point % 3 == 0 ? word : point % 3 == 1 ? word >> 1 : word ^ word >> 1;
    return word & SPREAD;
}

static void spread_product(uint32_t *sum, const uint32_t *a, const uint32_t *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        sum[i] = 0;
    }
    for (size_t i = 0; i < n; i++) {
        uint32_t carry = 0;

        for (size_t j = 0; j < n; j++) {
            const uint64_t wide = (uint64_t)a[i] * b[j] + sum[i + j] + carry;
            sum[i + j] = (uint32_t)wide & SPREAD;
            carry = (uint32_t)(wide >> 32);
        }
        sum[i + n] = carry & SPREAD;
    }
}

void word_leaf(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n) {
    uint32_t x[LEAF_WORDS], y[LEAF_WORDS], p[POINTS][2 * LEAF_WORDS];
    uint64_t pending = 0;

#pragma GCC unroll 9
    for (size_t point = 0; point < POINTS; point++) {
        for (size_t i = 0; i < n; i++) {
            x[i] = evaluate(a[i], point);
            y[i] = evaluate(b[i], point);
        }
        spread_product(p[point], x, y, n);
    }
    /* One round is (1 + y)(low + y high) + y middle: with y = x inside, and y = x^2 outside. */
    for (size_t i = 0; i < 2 * n; i++) {
        const uint64_t ends = p[0][i] | p[1][i] << 1 | p[3][i] << 2 | p[4][i] << 3;
        const uint64_t outer = ends ^ ends << 1 ^ (p[2][i] << 1 | p[5][i] << 3);
        const uint64_t middle = p[6][i] << 2 | p[7][i] << 3;

        pending ^= outer ^ outer << 2 ^ middle ^ middle << 1 ^ p[8][i] << 3;
        product[i] = (uint32_t)pending;
        pending >>= 32;
    }
}
