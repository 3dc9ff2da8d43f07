/* The NTT (algorithms 9 and 10) and its products (algorithms 11 and 12), in portable C. */
#include "pairs.h"
#include "primitives.h"
#include "zetas.h"

#define PAIRS (MLKEM_N / 2)

/* x times a FRACTION, within MLKEM_CENTRED, as pairs.h explains. */
static inline int16_t times(int32_t x, uint32_t fraction) {
    return (int16_t)high_of((uint32_t)(high_of((uint32_t)x * fraction) * MLKEM_Q) + ONE_HALF);
}

void finish_ntt(poly *f) {
    const uint32_t *zeta = &zetas[2];

#pragma GCC unroll 6
    for (unsigned len = 64; len >= 2; len /= 2) {
        for (int16_t *low = f->c; low != f->c + MLKEM_N; low += 2 * len, zeta++) {
            for (unsigned j = 0; j < len; j++) {
                const int16_t t = times(low[j + len], *zeta);

                low[j + len] = (int16_t)(low[j] - t);
                low[j] = (int16_t)(low[j] + t);
            }
        }
    }
}

/* A layer doubles the sums. Those of the fourth are within 16 MLKEM_DOT_BOUND < 2^15, and all its
 * results are scaled, which centres them for the last three layers. */
void inverse_ntt(poly *f) {
    const uint32_t *zeta = &zetas[PAIRS - 1];

#pragma GCC unroll 7
    for (unsigned len = 2; len <= 128; len *= 2) {
        for (int16_t *low = f->c; low != f->c + MLKEM_N; low += 2 * len, zeta--) {
            for (unsigned j = 0; j < len; j++) {
                const int16_t t = low[j];

                low[j] = (int16_t)(t + low[j + len]);
                low[j + len] = times(low[j + len] - t, *zeta);
            }
        }
        for (unsigned j = 0; len == 16 && j < MLKEM_N; j++) {
            /* 3303 = 1 / 128 mod q */
            f->c[j] = times(f->c[j], FRACTION(3303 * MLKEM_DOT_FACTOR_INVERSE % MLKEM_Q));
        }
    }
}

/* A sum has 2 k <= 8 products within 4095 MLKEM_NTT_BOUND, so it is within 2^30. */
void dot(poly *product, const poly a[MLKEM_K], const operand *b) {
    for (unsigned i = 0; i < PAIRS; i++) {
        const uint32_t gamma = i & 1 ? 0 - zetas[64 + i / 2] : zetas[64 + i / 2];
        int32_t even = 0, odd = 0;

        for (unsigned j = 0; j < MLKEM_K; j++) {
            const int16_t *x = &a[j].c[2 * i], *y = &b->p[j].c[2 * i];

            even += x[0] * y[0] + x[1] * times(y[1], gamma);
            odd += x[0] * y[1] + x[1] * y[0];
        }
        product->pair[i] = high_halves(reduce_wide((uint32_t)even), reduce_wide((uint32_t)odd));
    }
}
