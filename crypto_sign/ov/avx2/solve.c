/* Gauss-Jordan elimination in constant time, by the method of ../neon/solve.c: no row is moved, and
 * the number of a pivot's row only ever selects within registers. Columns are updated eight at a
 * time, since prepare_eight makes that many tables at once. */
#include "products.h"

#define NO_ROW 0xFF
#define BATCH 8

/* The system fills the end of work->columns, and the right side is the last column. */
#define FIRST_COLUMN (SOLVE_COLUMNS - OV_M - 1)

typedef vector column[COLUMN_VECTORS];

INLINE vector row_numbers(size_t i) {
    const vector lane_starts = _mm256_setr_m128i(_mm_setzero_si128(), _mm_set1_epi8(16));

    return both_lanes((__m128i)NIBBLE_TABLE(+)) | lane_starts | every_byte(32 * (uint32_t)i);
}

/* The indices by which `pick` finds a row, whose number is in every byte. A lane that lacks the row
 * gets indices with their top bit set, which look up zero. */
INLINE void aim_at(column indices, vector row) {
    EACH(i, COLUMN_VECTORS) {
        const vector in_lane = row ^ (row_numbers(i) & every_byte(0xF0));
        indices[i] = _mm256_adds_epu8(in_lane, every_byte(0x80 - 16));
    }
}

/* An element of x in every byte of one lane, and zeros in the other lane. */
INLINE vector pick(const column x, const column indices) {
    vector chosen = _mm256_setzero_si256();

    EACH(i, COLUMN_VECTORS) {
        chosen ^= look_up(x[i], indices[i]);
    }
    return chosen;
}

/* The first row that is not `used` and is not zero in x, or NO_ROW, in every byte. */
INLINE vector find_pivot(const column x, const column used) {
    vector first = every_byte(NO_ROW);

    EACH(i, COLUMN_VECTORS) {
        const vector zeros = _mm256_cmpeq_epi8(x[i], every_byte(0));
        first = _mm256_min_epu8(first, row_numbers(i) | used[i] | zeros);
    }
    const __m128i lane =
        _mm_min_epu8(_mm256_castsi256_si128(first), _mm256_extracti128_si256(first, 1));
    return _mm256_broadcastb_epi8(_mm_minpos_epu16(_mm_min_epu8(lane, _mm_srli_epi16(lane, 8))));
}

/* Takes an element in every byte, and gives its inverse in the lowest. Zero gives zero. */
INLINE __m128i invert(__m128i x) {
    if (OV_Q == 16) { /* byte a of the table is 1 / a */
        return _mm_shuffle_epi8(_mm_setr_epi8(0, 1, 9, 14, 13, 11, 7, 6, 15, 2, 12, 5, 10, 4, 3, 8),
                                x);
    }
    /* AES's S-box is the inverse, then a linear map, then adding 0x63 (FIPS 197, section 5.1.1).
     * The sum of a byte's rotations right by 2, 5 and 7 undoes the map. All bytes are equal, so a
     * shift of a word rotates its low byte. */
    const __m128i y = _mm_aesenclast_si128(x, _mm_set1_epi8(0x63));
    return _mm_srli_epi16(y, 2) ^ _mm_srli_epi16(y, 5) ^ _mm_srli_epi16(y, 7);
}

/* As `scale`, with one element to a byte. */
INLINE vector scale_bytes(const scalar *s, vector x) {
    return OV_Q == 256 ? scale(load_scaler(s), x) : look_up(load_multiplier(s), x);
}

/* Adds to each of BATCH columns its element in the pivot's row, times the factors. */
INLINE void update(column *x, const column indices, const column factors) {
    vector elements = _mm256_setzero_si256();
    scalar s[BATCH];

    EACH(back, BATCH) {
        elements = _mm256_alignr_epi8(elements, pick(x[BATCH - 1 - back], indices), 15);
    }
    prepare_eight(s, add_lanes(elements));
    /* Loads copy a table to both lanes for nothing, so the tables are made to go through memory. */
    __asm__("" : "+m"(s));
    EACH(n, BATCH) {
        EACH(i, COLUMN_VECTORS) {
            x[n][i] ^= scale_bytes(s + n, factors[i]);
        }
    }
}

/* Applies to the later columns the row operations that leave only a 1, at `row`, in column j. */
INLINE void eliminate(solve_work *work, size_t j, vector row) {
    column indices, factors;

    aim_at(indices, row);
    const scalar inverse = prepare_one(invert(add_lanes(pick(work->columns[j], indices))));
    /* The pivot's own row gains (1 + 1 / pivot) times itself, which divides it by the pivot. */
    EACH(i, COLUMN_VECTORS) {
        const vector one = _mm256_cmpeq_epi8(row_numbers(i), row) & every_byte(1);
        factors[i] = scale_bytes(&inverse, work->columns[j][i] ^ one);
    }
    /* The first batch may reach into columns that are finished, and never read again. */
    for (size_t next = (j + 1) / BATCH * BATCH; next < SOLVE_COLUMNS; next += BATCH) {
        update(work->columns + next, indices, factors);
    }
}

int solve(cell z, const cell k[OV_M], const cell r, solve_work *work) {
    column used = {{0}}, indices;
    uint32_t singular = 0;

    for (size_t j = 0; j <= OV_M; j++) {
        unpack_cell(work->columns[FIRST_COLUMN + j], sizeof(column), j < OV_M ? k[j] : r);
    }
    for (size_t j = 0; j < OV_M; j++) {
        const vector row = find_pivot(work->columns[FIRST_COLUMN + j], used);
        work->pivot_rows[j] = (uint8_t)_mm256_cvtsi256_si32(row);
        singular |= work->pivot_rows[j] >> 7; /* only NO_ROW has that bit */
        EACH(i, COLUMN_VECTORS) {
            used[i] |= _mm256_cmpeq_epi8(row_numbers(i), row);
        }
        eliminate(work, FIRST_COLUMN + j, row);
    }
    /* The vinegar of a failed attempt is thrown away, so the number of attempts is public. */
    if (ct_reveal(singular)) {
        return 0;
    }
    memset(z, 0, OV_CELL);
    for (size_t j = 0; j < OV_M; j++) {
        aim_at(indices, every_byte(work->pivot_rows[j]));
        const __m128i value = add_lanes(pick(work->columns[SOLVE_COLUMNS - 1], indices));
        add_element(z, j, (uint8_t)_mm_cvtsi128_si32(value));
    }
    return 1;
}
