/* Four coefficients in a vector. The rounding is that of ../rounding.h, which gives its bounds and
 * says why it is exact. */
#ifndef MLDSA_NEON_LANES_H
#define MLDSA_NEON_LANES_H

#include "bit_fields.h"
#include "kernels.h"

#define EACH_QUAD(n) _Pragma("GCC unroll 4") for (size_t n = 0; n < N; n += 4)
#define EACH_OCTET(n) _Pragma("GCC unroll 2") for (size_t n = 0; n < N; n += 8)

NEON_INLINE int32x4_t get(const poly *a, size_t n) {
    return vld1q_s32(&a->at[n]);
}

NEON_INLINE void put(poly *a, size_t n, int32x4_t x) {
    vst1q_s32(&a->at[n], x);
}

/* x mod q, for -q <= x < q. Read as unsigned, that is the lesser of x and x + q. */
NEON_INLINE int32x4_t canonical_lanes(int32x4_t x) {
    return (int32x4_t)vminq_u32((uint32x4_t)x, (uint32x4_t)(x + Q));
}

NEON_INLINE int32x4_t high_lanes(int32x4_t x) {
    const int32_t reciprocal = (int32_t)((1ull << 48) / (2 * MLDSA_GAMMA2));

    return vqdmulhq_n_s32(canonical_lanes(x + MLDSA_GAMMA2), reciprocal) >> (48 - 31);
}

NEON_INLINE int32x4_t low_lanes(int32x4_t x) {
    return vmlsq_n_s32(canonical_lanes(x + MLDSA_GAMMA2), high_lanes(x), 2 * MLDSA_GAMMA2) -
           MLDSA_GAMMA2;
}

#endif
