/* Toom-Cook in three parts of k words: five products in place of nine. The points are 0, 1,
 * infinity, w = x^32 and 1 / w, so that multiplying by a point only changes an index. */
#include "toom.h"

typedef enum { AT_ONE, AT_W, AT_INVERSE } point;

/* k words at 1, and k + 2 at the others. The value at 1 / w is scaled by w^2. */
static inline __attribute__((always_inline)) void
evaluate(uint32_t *restrict out, const uint32_t *restrict x, size_t k, size_t rest, point at) {
    uint32_t next = 0, after = 0;

    for (size_t i = 0; i < k; i++) {
        const uint32_t low = x[i], middle = x[k + i], high = i < rest ? x[2 * k + i] : 0;

        out[i] = at == AT_ONE ? low ^ middle ^ high : next ^ (at == AT_W ? low : high);
        next = after ^ middle;
        after = at == AT_W ? high : low;
    }
    if (at != AT_ONE) {
        out[k] = next;
        out[k + 1] = after;
    }
}

/* The product is c0 + c1 y + ... + c4 y^4. p holds c0, the value at 1 and c4, which has `top`
 * words. Less c0 and c4, the values at w, 1 / w and 1 are
 *
 *   w A = w (c1 + c2 w + c3 w^2),   w B = w (c1 w^2 + c2 w + c3),   c1 + c2 + c3.
 *
 * So c1 + c3 = (A + B) / (1 + w^2), which gives c2, and c1 = (A + c2 w + (c1 + c3) w^2) / (1 +
 * w^2). Dividing by 1 + w^2 adds the quotient's word from two places before. */
static void interpolate(uint32_t *restrict p, uint32_t *restrict at_w,
                        uint32_t *restrict at_inverse, size_t k, size_t top) {
    const uint32_t *const c0 = p, *const c4 = p + 4 * k;
    uint32_t *const c1 = at_w, *const c2 = p + 2 * k, *const c3 = at_inverse;
    uint32_t sum[2] = {0}, first[2] = {0}, second = 0;

    for (size_t i = 0; i < 2 * k; i++) {
        const uint32_t low = c0[i], high = i < top ? c4[i] : 0;

        c2[i] ^= low ^ high;
        at_w[i] ^= low;
        at_inverse[i] ^= high;
        at_w[i + 4] ^= high;
        at_inverse[i + 4] ^= low;
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < 2 * k; i++) {
        const uint32_t shared = at_w[i + 1] ^ sum[0];
        const uint32_t new_sum = shared ^ at_inverse[i + 1], new_first = shared ^ second ^ first[0];

        second = c2[i] ^= new_sum;
        c1[i] = new_first;
        c3[i] = new_first ^ new_sum;
        sum[0] = sum[1], sum[1] = new_sum;
        first[0] = first[1], first[1] = new_first;
    }
    for (size_t i = 0; i < 2 * k; i++) {
        p[k + i] ^= c1[i];
        p[3 * k + i] ^= c3[i];
    }
}

void toom(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n, uint32_t *scratch) {
    static const karatsuba_leaf leaf = {word_leaf, LEAF_WORDS, 1};

    if (n <= 4 * LEAF_WORDS) {
        karatsuba(product, a, b, n, &leaf, scratch);
        return;
    }
    /* The quotient is by a product, since the constant-time checks allow no division. */
    const size_t k = (n + 2) * 0x5556 >> 16, rest = n - 2 * k, wide = k + 2;
    uint32_t *const at_w = scratch, *const at_inverse = at_w + 2 * wide;
    uint32_t *const deeper = at_inverse + 2 * wide;

    /* The operands borrow the start of the product. */
    evaluate(product, a, k, rest, AT_W);
    evaluate(product + wide, b, k, rest, AT_W);
    toom(at_w, product, product + wide, wide, deeper);
    evaluate(product, a, k, rest, AT_INVERSE);
    evaluate(product + wide, b, k, rest, AT_INVERSE);
    toom(at_inverse, product, product + wide, wide, deeper);
    evaluate(product, a, k, rest, AT_ONE);
    evaluate(product + k, b, k, rest, AT_ONE);
    toom(product + 2 * k, product, product + k, k, deeper);
    toom(product, a, b, k, deeper);
    toom(product + 4 * k, a + 2 * k, b + 2 * k, rest, deeper);
    interpolate(product, at_w, at_inverse, k, 2 * rest);
}
