/* Products of NTTs (Algorithms 11 and 12), eight pairs at a time. */
#include "bit_fields.h"
#include "kernels.h"
#include "ntt.h"

#define Q_INVERSE (-3327) /* q^-1 mod 2^16 */

/* 1 / MLKEM_DOT_FACTOR = 2^16 mod q, and round(2^15 / q times that). */
#define UNDO_FACTOR (-1044)
#define UNDO_QUOTIENT (-10276)

/* Eight sums of products, in 32 bits each. */
typedef struct {
    int32x4_t low, high;
} sums;

/* a z mod q, within q, given round(2^15 z / q). This is the product of asmgen/neon_ntt.py. */
NEON_INLINE int16x8_t times(int16x8_t a, int16x8_t z, int16x8_t quotient) {
    return vmlsq_s16(vmulq_s16(a, z), vqrdmulhq_s16(a, quotient), vdupq_n_s16(MLKEM_Q));
}

NEON_INLINE sums product_of(int16x8_t a, int16x8_t b) {
    return (sums){vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)};
}

NEON_INLINE sums plus_product(sums s, int16x8_t a, int16x8_t b) {
    return (sums){vmlal_s16(s.low, vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(s.high, a, b)};
}

/* s 2^-16 mod q, of size at most |s| / 2^16 + q / 2. */
NEON_INLINE int16x8_t montgomery(sums s) {
    const int16x8_t low = vuzp1q_s16((int16x8_t)s.low, (int16x8_t)s.high);

    s = plus_product(s, vmulq_s16(low, vdupq_n_s16(Q_INVERSE)), vdupq_n_s16(-MLKEM_Q));
    return vuzp2q_s16((int16x8_t)s.low, (int16x8_t)s.high);
}

void prepare_operand(operand *b) {
    for (size_t i = 0; i < MLKEM_N / 2; i += 8) {
        const int16x8_t gamma = vld1q_s16(&gammas[0][i]), quotient = vld1q_s16(&gammas[1][i]);

#pragma GCC unroll 4
        for (size_t j = 0; j < MLKEM_K; j++) {
            const int16x8_t second = vld2q_s16(&b->p[j].c[2 * i]).val[1];
            vst1q_s16(&b->twisted[j][i], times(second, gamma, quotient));
        }
    }
}

void dot(poly *product, const poly a[MLKEM_K], const operand *b) {
    for (size_t i = 0; i < MLKEM_N / 2; i += 8) {
        sums first = {0}, second = {0};

#pragma GCC unroll 4
        for (size_t j = 0; j < MLKEM_K; j++) {
            const int16x8x2_t x = vld2q_s16(&a[j].c[2 * i]), y = vld2q_s16(&b->p[j].c[2 * i]);

            first = j ? plus_product(first, x.val[0], y.val[0]) : product_of(x.val[0], y.val[0]);
            second = j ? plus_product(second, x.val[0], y.val[1]) : product_of(x.val[0], y.val[1]);
            first = plus_product(first, x.val[1], vld1q_s16(&b->twisted[j][i]));
            second = plus_product(second, x.val[1], y.val[0]);
        }
        vst2q_s16(&product->c[2 * i], ((int16x8x2_t){{montgomery(first), montgomery(second)}}));
    }
}

/* The result is within MLKEM_NTT_BOUND + q. */
void add_product(poly *f, const poly *product) {
#pragma GCC unroll 4
    for (size_t n = 0; n < MLKEM_N; n += 8) {
        const int16x8_t term =
            times(vld1q_s16(&product->c[n]), vdupq_n_s16(UNDO_FACTOR), vdupq_n_s16(UNDO_QUOTIENT));
        vst1q_s16(&f->c[n], vld1q_s16(&f->c[n]) + term);
    }
}
