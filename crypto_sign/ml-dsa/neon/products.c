/* Products of hats. A sum of 7 is below 7 * 81 q^2 in size, which reduces to less than 1.61q. */
#include "products.h"

#include "lanes.h"

#define Q_INVERSE 58728449 /* q^-1 mod 2^32 */

/* Entries n to n + 3 of 2^-32 times the sum of a[j] b[j], by Montgomery's reduction (Algorithm 49).
 */
NEON_INLINE int32x4_t sum_of_products(const poly *a, const poly *b, size_t count, size_t n) {
    int64x2_t low = vmull_s32(vget_low_s32(get(a, n)), vget_low_s32(get(b, n)));
    int64x2_t high = vmull_high_s32(get(a, n), get(b, n));

#pragma GCC unroll 7
    for (size_t j = 1; j < count; j++) {
        const int32x4_t x = get(&a[j], n), y = get(&b[j], n);

        low = vmlal_s32(low, vget_low_s32(x), vget_low_s32(y));
        high = vmlal_high_s32(high, x, y);
    }
    const int32x4_t multiple = vmulq_n_s32(vuzp1q_s32((int32x4_t)low, (int32x4_t)high), Q_INVERSE);
    low = vmlsl_n_s32(low, vget_low_s32(multiple), Q);
    high = vmlsl_high_n_s32(high, multiple, Q);
    return vuzp2q_s32((int32x4_t)low, (int32x4_t)high);
}

/* Two vectors are computed before either is stored, which lets the compiler interleave them. */
NEON_INLINE void products(poly *out, const poly *a, const poly *b, size_t count, int add) {
    for (size_t n = 0; n < N; n += 8) {
        const int32x4_t first = sum_of_products(a, b, count, n);
        const int32x4_t second = sum_of_products(a, b, count, n + 4);

        put(out, n, add ? get(out, n) + first : first);
        put(out, n + 4, add ? get(out, n + 4) + second : second);
    }
}

void multiply(poly *out, const poly *a, const poly *b) {
    products(out, a, b, 1, 0);
}

void multiply_add(poly *out, const poly *a, const poly *b) {
    products(out, a, b, 1, 1);
}

void dot(poly *out, const poly a[L], const poly b[L]) {
    products(out, a, b, L, 0);
}

void dot_add(poly *out, const poly a[L], const poly b[L]) {
    products(out, a, b, L, 1);
}
