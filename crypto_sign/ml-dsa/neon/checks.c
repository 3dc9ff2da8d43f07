/* The tests that decide whether an attempt is rejected. Each keeps the largest size that every lane
 * has seen, and compares once at the end. */
#include "lanes.h"

NEON_INLINE int32x4_t larger_size(int32x4_t largest, int32x4_t x) {
    return vmaxq_s32(largest, vabsq_s32(x));
}

NEON_INLINE uint32_t reaches(int32x4_t largest, int32_t bound) {
    return (uint32_t)(bound - 1 - vmaxvq_s32(largest)) >> 31;
}

uint32_t norm_reaches(const poly *a, int32_t bound) {
    int32x4_t largest = {0};

    EACH_QUAD(n) {
        largest = larger_size(largest, get(a, n));
    }
    return reaches(largest, bound);
}

uint32_t add_cs1(poly *y, const poly *c_pair) {
    int32x4_t largest = {0};

    EACH_QUAD(n) {
        const int32x4_t cs1_on_top = vshlq_n_s32(get(c_pair, n), 32 - PAIR_SHIFT);
        const int32x4_t z = vsraq_n_s32(get(y, n), cs1_on_top, 32 - PAIR_SHIFT);

        put(y, n, z);
        largest = larger_size(largest, z);
    }
    return reaches(largest, MLDSA_GAMMA1 - MLDSA_BETA);
}

uint32_t subtract_cs2(poly *w, const poly *c_pair) {
    int32x4_t largest = {0};

    EACH_QUAD(n) {
        const int32x4_t r = get(w, n) - vrshrq_n_s32(get(c_pair, n), PAIR_SHIFT);

        put(w, n, r);
        largest = larger_size(largest, low_lanes(r));
    }
    return reaches(largest, MLDSA_GAMMA2 - MLDSA_BETA);
}

uint32_t make_hints(hint_bits *h, const poly *r, const poly *ct0) {
    for (size_t word = 0; word < N / 32; word++) {
        uint32x4_t marks = {0};

#pragma GCC unroll 8
        for (unsigned bit = 0; bit < 32; bit += 4) {
            const int32x4_t x = get(r, 32 * word + bit), shifted = x + get(ct0, 32 * word + bit);

            marks |=
                (uint32x4_t){1, 2, 4, 8} << bit & ~vceqq_s32(high_lanes(x), high_lanes(shifted));
        }
        h->words[word] = vaddvq_u32(marks);
    }
    const uint8_t *const bytes = (const uint8_t *)h->words;
    return vaddlvq_u8(vcntq_u8(vld1q_u8(bytes)) + vcntq_u8(vld1q_u8(bytes + 16)));
}
