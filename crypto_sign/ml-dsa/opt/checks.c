/* The tests that decide whether an attempt is rejected. */
#include "rounding.h"

static inline int32_t cs1_of(int32_t c_pair) {
    return (int32_t)((uint32_t)c_pair << (32 - PAIR_SHIFT)) >> (32 - PAIR_SHIFT);
}

static inline int32_t cs2_of(int32_t c_pair) {
    return (c_pair + (1 << (PAIR_SHIFT - 1))) >> PAIR_SHIFT;
}

uint32_t norm_reaches(const poly *a, int32_t bound) {
    uint32_t failed = 0;

#pragma GCC unroll 4
    for (size_t n = 0; n < N; n++) {
        failed |= beyond(a->at[n], bound);
    }
    return failed >> 31;
}

uint32_t add_cs1(poly *y, const poly *c_pair) {
    uint32_t failed = 0;

#pragma GCC unroll 4
    for (size_t n = 0; n < N; n++) {
        y->at[n] += cs1_of(c_pair->at[n]);
        failed |= beyond(y->at[n], MLDSA_GAMMA1 - MLDSA_BETA);
    }
    return failed >> 31;
}

uint32_t subtract_cs2(poly *w, const poly *c_pair) {
    uint32_t failed = 0;

#pragma GCC unroll 4
    for (size_t n = 0; n < N; n++) {
        w->at[n] -= cs2_of(c_pair->at[n]);
        failed |= beyond(low_bits(w->at[n]), MLDSA_GAMMA2 - MLDSA_BETA);
    }
    return failed >> 31;
}
