/* Gauss-Jordan elimination in constant time, by the method of ../neon/solve.c: no row is moved, and
 * the number of a pivot's row only ever selects within registers.
 *
 * It always works in GF(256), where GFNI multiplies and inverts. GF(16) is a subfield of that, so
 * its elements are mapped there and back. */
#include "vectors.h"

#define NO_ROW (64 * COLUMN_VECTORS)

/* The image of a nibble in GF(256). ROOT_k is r^k, for r = 0x5C, a root of x^4 + x + 1. */
#define ROOT_1 0x5C
#define ROOT_2 0xE0
#define ROOT_3 0x50
#define IMAGE(h)                                                                                   \
    (((h) & 1) ^ ((h) >> 1 & 1) * ROOT_1 ^ ((h) >> 2 & 1) * ROOT_2 ^ ((h) >> 3) * ROOT_3)
#define IMAGES ((__m128i)NIBBLE_TABLE(IMAGE))

/* The matrix by which GF2P8AFFINEINVQB leaves the inverse as it is. */
#define IDENTITY 0x0102040810204080

typedef __m512i column[COLUMN_VECTORS];

_Static_assert(COLUMN_VECTORS <= 2, "one instruction picks from a column");

INLINE __m512i row_numbers(size_t i) {
    const __m512i in_lane = _mm512_broadcast_i32x4((__m128i)NIBBLE_TABLE(+));
    const __m512i lanes = _mm512_setr_epi64(0, 0, 1, 1, 2, 2, 3, 3);

    return in_lane | _mm512_shuffle_epi8(lanes << 4, _mm512_setzero_si512()) |
           _mm512_set1_epi8((char)(64 * i));
}

/* The element of x in a row, in every byte. The row's number is in every byte too. */
INLINE __m512i pick(const column x, __m512i row) {
    return COLUMN_VECTORS == 1 ? _mm512_permutexvar_epi8(row, x[0])
                               : _mm512_permutex2var_epi8(x[0], row, x[COLUMN_VECTORS - 1]);
}

/* The first row that is `unused` and is not zero in x, or NO_ROW. TZCNT of zero is 64, so row >> 6
 * is 1 exactly if the first vector has no such row, and only then is the second one counted. */
INLINE uint32_t find_pivot(const column x, const column unused) {
    uint32_t row = 0;

    EACH(i, COLUMN_VECTORS) {
        const uint32_t passed = (uint32_t)_tzcnt_u64(_mm512_test_epi8_mask(x[i], unused[i]));
        row += i == 0 ? passed : passed & ct_barrier(0u - (row >> 6));
    }
    return row;
}

/* Applies to the later columns the row operations that leave only a 1, at `row`, in column j, and
 * takes the row out of `unused`. */
INLINE void eliminate(solve_work *work, size_t j, __m512i row, column unused) {
    const __m512i ones = _mm512_set1_epi8(1), pivot = pick(work->columns[j], row);
    const __m512i inverse = _mm512_gf2p8affineinv_epi64_epi8(pivot, _mm512_set1_epi64(IDENTITY), 0);
    column factors;

    /* The pivot's own row gains (1 + 1 / pivot) times itself, which divides it by the pivot. */
    EACH(i, COLUMN_VECTORS) {
        const __m512i one = _mm512_subs_epu8(ones, row_numbers(i) ^ row);
        unused[i] &= _mm512_sub_epi8(one, ones);
        factors[i] = _mm512_gf2p8mul_epi8(work->columns[j][i] ^ one, inverse);
    }
    for (size_t later = j + 1; later <= OV_M; later++) {
        const __m512i s = pick(work->columns[later], row);
        EACH(i, COLUMN_VECTORS) {
            work->columns[later][i] ^= _mm512_gf2p8mul_epi8(s, factors[i]);
        }
    }
}

INLINE void load_column(column out, const cell packed) {
    unpack_cell(out, sizeof(column), packed);
    if (OV_Q == 16) {
        out[0] = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(IMAGES), out[0]);
    }
}

/* The element of GF(q) whose image is in every byte. */
INLINE uint32_t element_of(__m128i image) {
    return OV_Q == 256 ? (uint8_t)_mm_cvtsi128_si32(image)
                       : _tzcnt_u32(_mm_cmpeq_epi8_mask(image, IMAGES));
}

int solve(cell z, const cell k[OV_M], const cell r, solve_work *work) {
    uint32_t singular = 0;
    column unused;

    EACH(i, COLUMN_VECTORS) {
        unused[i] = _mm512_set1_epi8(-1);
    }
    for (size_t j = 0; j <= OV_M; j++) {
        load_column(work->columns[j], j < OV_M ? k[j] : r);
    }
    for (size_t j = 0; j < OV_M; j++) {
        const uint32_t row = find_pivot(work->columns[j], unused);
        work->pivot_rows[j] = (uint8_t)row;
        singular |= row & NO_ROW;
        eliminate(work, j, _mm512_set1_epi8((char)row), unused);
    }
    /* The vinegar of a failed attempt is thrown away, so the number of attempts is public. */
    if (ct_reveal(singular)) {
        return 0;
    }
    memset(z, 0, OV_CELL);
    for (size_t j = 0; j < OV_M; j++) {
        const __m512i value =
            pick(work->columns[OV_M], _mm512_set1_epi8((char)work->pivot_rows[j]));
        add_element(z, j, element_of(_mm512_castsi512_si128(value)));
    }
    return 1;
}
