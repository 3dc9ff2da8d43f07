/* The loops over a backend's arithmetic that several kernels share. */
#ifndef OV_X86_PRODUCTS_H
#define OV_X86_PRODUCTS_H

#include "multiply.h"

/* Prepares `count` >= 8 packed elements. The last eight may overlap those before them. */
INLINE void prepare_elements(scalar *out, const uint8_t *packed, size_t count) {
    for (size_t next = 0; next < count; next += 8) {
        const size_t i = next + 8 <= count ? next : count - 8;
        uint64_t eight = 0;
        memcpy(&eight, packed + OV_BYTES(i), OV_BYTES(8));
        const __m128i x = _mm_cvtsi64_si128((long long)eight);
        prepare_eight(out + i, OV_Q == 256 ? x : _mm256_castsi256_si128(spread_nibbles(x)));
    }
}

/* The compiler drops the work for the other seven. */
INLINE scalar prepare_one(__m128i low_byte) {
    scalar eight[8];

    prepare_eight(eight, low_byte);
    return eight[0];
}

/* sum = the sum over i < count of s[i] times the cell at cells + i * stride. */
INLINE void sum_products(vector sum[CELL_PARTS], const scalar *s, const uint8_t *cells,
                         size_t stride, size_t count) {
    EACH(p, CELL_PARTS) {
        sum[p] = _mm256_setzero_si256();
    }
    _Pragma("GCC unroll 2") for (size_t i = 0; i < count; i++) {
        const vector multiplier = load_multiplier(s + i);
        EACH(p, CELL_PARTS) {
            sum[p] ^= multiply(multiplier, cell_part(cells + i * stride, p));
        }
    }
}

#endif
