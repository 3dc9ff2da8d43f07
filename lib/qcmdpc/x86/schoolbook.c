/* The paper's two schoolbook products on PCLMULQDQ, which multiplies two 64-bit words. A word has
 * 64 bits here, and ../portable/schoolbook.c defines columns and rows. */
#include <immintrin.h>

#include "inner.h"

INLINED __m128i load_word(const uint32_t *words, size_t i) {
    return _mm_loadl_epi64((const __m128i *)(words + 2 * i));
}

INLINED __m128i times(__m128i a, __m128i b) {
    return _mm_clmulepi64_si128(a, b, 0);
}

/* Writes words 2k and 2k + 1 of the product, given the sums of its 2 * words - 1 columns. An odd
 * column straddles two such pairs. */
INLINED void store_pair(uint32_t *product, const __m128i *columns, size_t k, size_t words) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i below = k > 0 ? columns[2 * k - 1] : zero;
    const __m128i above = k + 1 < words ? columns[2 * k + 1] : zero;

    _mm_storeu_si128((__m128i *)(product + 4 * k),
                     columns[2 * k] ^ _mm_alignr_epi8(above, below, 8));
}

INLINED void by_columns(uint32_t *restrict product, const uint32_t *a, const uint32_t *b,
                        size_t words) {
    __m128i columns[2 * QCMDPC_MAX_BASE - 1];

    UNROLLED for (size_t m = 0; m < 2 * words - 1; m++) {
        const size_t first = m < words ? 0 : m + 1 - words, last = m - first;
        __m128i sum = _mm_setzero_si128();

        UNROLLED for (size_t i = first; i <= last; i++) {
            sum ^= times(load_word(a, i), load_word(b, m - i));
        }
        columns[m] = sum;
    }
    UNROLLED for (size_t k = 0; k < words; k++) {
        store_pair(product, columns, k, words);
    }
}

INLINED void by_rows(uint32_t *restrict product, const uint32_t *a, const uint32_t *b,
                     size_t words) {
    __m128i columns[2 * QCMDPC_MAX_BASE - 1];

    UNROLLED for (size_t m = 0; m < 2 * words - 1; m++) {
        columns[m] = _mm_setzero_si128();
    }
    UNROLLED for (size_t i = 0; i < words; i++) {
        UNROLLED for (size_t j = 0; j < words; j++) {
            columns[i + j] ^= times(load_word(a, i), load_word(b, j));
        }
    }
    UNROLLED for (size_t k = 0; k < words; k++) {
        store_pair(product, columns, k, words);
    }
}

DEFINE_SCHOOLBOOK(qcmdpc_vertical, by_columns)
DEFINE_SCHOOLBOOK(qcmdpc_horizontal, by_rows)
