/* The paper's two schoolbook products on the byte PMULL, which needs no crypto extension. A word
 * has 64 bits here, and ../portable/schoolbook.c defines columns and rows.
 *
 * Multiplying one byte of a by every second byte of b gives 16-bit products that do not overlap,
 * so together they are one polynomial. Byte k of a times the even bytes of b, and byte k - 1 of
 * a times the odd bytes, both belong k bytes up in the result. So they are added first, and
 * shifted once. */
#include <arm_neon.h>
#include <string.h>

#include "inner.h"

typedef uint8x16_t vector;

INLINED vector times_low(vector a, vector b) {
    return (vector)vmull_p8((poly8x8_t)vget_low_u8(a), (poly8x8_t)vget_low_u8(b));
}

INLINED vector times_high(vector a, vector b) {
    return (vector)vmull_high_p8((poly8x16_t)a, (poly8x16_t)b);
}

INLINED vector load_word(const uint32_t *word) {
    return vcombine_u8(vld1_u8((const uint8_t *)word), vdup_n_u8(0));
}

/* ---- Vertical ---- */

/* Joins the eight sums into a 128-bit column. Sum k holds two 64-bit polynomials that both
 * belong k bytes up, except that the upper one of sum 0 belongs 8 bytes up. */
INLINED vector fold(const vector sums[8]) {
    uint64x2_t low = (uint64x2_t)sums[1] << 8, high = (uint64x2_t)sums[1] >> 56;

    UNROLLED for (int k = 2; k < 8; k++) {
        low ^= (uint64x2_t)sums[k] << 8 * k;
        high ^= (uint64x2_t)sums[k] >> (64 - 8 * k);
    }
    return sums[0] ^ (vector)(vzip1q_u64(low, high) ^ vzip2q_u64(low, high));
}

INLINED void by_columns(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t words) {
    /* Each word of a becomes four vectors, and so eight groups of 8 bytes. Group k holds byte k
     * of the word four times, and then byte k - 1 mod 8 four times. */
    static const uint8_t a_order[4][16] = {{0, 0, 0, 0, 7, 7, 7, 7, 1, 1, 1, 1, 0, 0, 0, 0},
                                           {2, 2, 2, 2, 1, 1, 1, 1, 3, 3, 3, 3, 2, 2, 2, 2},
                                           {4, 4, 4, 4, 3, 3, 3, 3, 5, 5, 5, 5, 4, 4, 4, 4},
                                           {6, 6, 6, 6, 5, 5, 5, 5, 7, 7, 7, 7, 6, 6, 6, 6}};
    static const uint8_t b_order[16] = {0, 2, 4, 6, 1, 3, 5, 7, 0, 2, 4, 6, 1, 3, 5, 7};
    vector left[QCMDPC_MAX_BASE][4], right[QCMDPC_MAX_BASE];
    uint8x8_t carry = vdup_n_u8(0);

    for (size_t i = 0; i < words; i++) {
        UNROLLED for (int k = 0; k < 4; k++) {
            left[i][k] = vqtbl1q_u8(load_word(a + 2 * i), vld1q_u8(a_order[k]));
        }
        right[i] = vqtbl1q_u8(load_word(b + 2 * i), vld1q_u8(b_order));
    }
    _Pragma("GCC unroll 7") for (size_t m = 0; m < 2 * words - 1; m++) {
        const size_t first = m < words ? 0 : m + 1 - words, last = m - first;
        vector sums[8];

        UNROLLED for (int k = 0; k < 4; k++) {
            sums[2 * k] = times_low(left[first][k], right[last]);
            sums[2 * k + 1] = times_high(left[first][k], right[last]);
        }
        for (size_t i = first + 1; i <= last; i++) {
            UNROLLED for (int k = 0; k < 4; k++) {
                sums[2 * k] ^= times_low(left[i][k], right[m - i]);
                sums[2 * k + 1] ^= times_high(left[i][k], right[m - i]);
            }
        }
        const vector column = fold(sums);
        vst1_u8((uint8_t *)(product + 2 * m), vget_low_u8(column) ^ carry);
        carry = vget_high_u8(column);
    }
    vst1_u8((uint8_t *)(product + 4 * words - 2), carry);
}

/* ---- Horizontal ---- */

/* Returns the sum over k = 1 to 8 of parts[k] shifted up by k bytes. The bytes that are shifted
 * in come from before[k]. */
INLINED vector move_up(const vector before[9], const vector parts[9]) {
#define MOVED(k) vextq_u8(before[k], parts[k], 16 - (k))
    return ((MOVED(1) ^ MOVED(2)) ^ (MOVED(3) ^ MOVED(4))) ^
           ((MOVED(5) ^ MOVED(6)) ^ (MOVED(7) ^ MOVED(8)));
#undef MOVED
}

/* Adds a word times b to the 2 * pairs + 1 words of `row`. */
INLINED void add_row(uint8_t *row, const uint32_t *word, const vector *b, size_t pairs) {
    const vector none[9] = {0};
    vector bytes[8], before[9], parts[9];

    UNROLLED for (int k = 0; k < 8; k++) {
        bytes[k] = vld1q_dup_u8((const uint8_t *)word + k);
        before[k + 1] = none[0];
    }
    for (size_t j = 0; j < pairs; j++, row += 16) {
        parts[0] = vld1q_u8(row);
        UNROLLED for (int k = 0; k < 8; k++) {
            parts[k] ^= times_low(bytes[k], b[j]);
            parts[k + 1] = times_high(bytes[k], b[j]);
        }
        vst1q_u8(row, parts[0] ^ move_up(before, parts));
        UNROLLED for (int k = 1; k <= 8; k++) {
            before[k] = parts[k];
        }
    }
    /* No earlier row has reached this word. */
    vst1_u8(row, vget_low_u8(move_up(before, none)));
}

INLINED void by_rows(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t words) {
    static const uint8_t even_then_odd[16] = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    const size_t pairs = (words + 1) / 2;
    vector right[QCMDPC_MAX_BASE / 2];
    /* If the number of words is odd, b is padded with a zero word. The last row then writes one
     * word more than `product` has, so the sum is built in `padded`. */
    uint64_t padded[2 * QCMDPC_MAX_BASE];
    uint8_t *const sum = words % 2 ? (uint8_t *)padded : (uint8_t *)product;

    for (size_t j = 0; j < pairs; j++) {
        const uint32_t *const pair = b + 4 * j;
        const vector two = 2 * j + 1 < words ? vld1q_u8((const uint8_t *)pair) : load_word(pair);
        right[j] = vqtbl1q_u8(two, vld1q_u8(even_then_odd));
        vst1q_u8(sum + 16 * j, vdupq_n_u8(0));
    }
    for (size_t i = 0; i < words; i++) {
        add_row(sum + 8 * i, a + 2 * i, right, pairs);
    }
    if (words % 2) {
        memcpy(product, padded, 16 * words);
    }
}

DEFINE_SCHOOLBOOK(qcmdpc_vertical, by_columns)
DEFINE_SCHOOLBOOK(qcmdpc_horizontal, by_rows)
