/* Moves the bits of a symmetric polynomial for half_permute(), by transposing squares, which are
 * matrices of SIDE x SIDE bits. The step is public, and so is every address here.
 *
 * The source is work->whole, continued cyclically for 128 bits. The result is added to
 * work->moved, and may run on past bit r by less than 64 bits. The file that includes this one
 * defines word_pair, a vector of two 64-bit words, and select_bits(mask, a, b) on it. */
#ifndef BIKE_SQUARES_H
#define BIKE_SQUARES_H

#include <string.h>

#include "kernels.h"
#include "residues.h"

#define SIDE 57 /* 64 - 7: what one load gives from any bit of a byte */

/* A cover is a pair of bounds such that every position mod r is p + k * step for some |k| < rows
 * and |p| <= reach. `inverse` is 1 / step mod r. */
typedef struct {
    uint32_t rows, reach, inverse;
} cover;

/* Returns about ceil(n / SIDE), and never less. The constant-time checks allow no division, even
 * of public values. */
static uint32_t sides_for(uint32_t n) {
    return (n + SIDE - 1) * (65536 / SIDE + 1) >> 16;
}

/* Runs Euclid's algorithm by subtraction, which ends with x = 1 / step mod r. In every
 * iteration, x + y successive multiples of the step leave only gaps of u and of v positions,
 * which gives a cover. This returns the cover that needs the fewest squares. */
static cover cheapest_cover(uint32_t step) {
    uint32_t u = step, x = 1, v = BIKE_R, y = 0; /* u = x step, and v = -y step */
    uint32_t least = UINT32_MAX;
    cover best = {0, 0, 0};

    while (u != v) {
        const uint32_t rows = (x + y) / 2 + 1, reach = (u > v ? u : v) / 2;
        const uint32_t cost = sides_for(rows) * sides_for(reach + 1);

        if (cost < least) {
            least = cost;
            best = (cover){rows, reach, 0};
        }
        if (u > v) {
            u -= v;
            x += y;
        } else {
            v -= u;
            y += x;
        }
    }
    best.inverse = x;
    return best;
}

static inline uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Transposing 64 x 64 bits takes six rounds of exchanges. This does three of them, on eight rows
 * that lie `stride` apart. */
INLINE void transpose_eight(word_pair *rows, unsigned stride) {
    word_pair v[8];

    UNROLLED for (size_t i = 0; i < 8; i++) {
        v[i] = rows[i * stride];
    }
    UNROLLED for (unsigned round = 0; round < 3; round++) {
        const unsigned span = 1u << round, bits = span * stride;
        const word_pair mask = (word_pair){0} + UINT64_MAX / ((UINT64_C(1) << bits) + 1);

        UNROLLED for (size_t i = 0; i < 8; i++) {
            if (!(i & span)) {
                const word_pair first = select_bits(mask, v[i], v[i + span] << bits);

                v[i + span] = select_bits(mask, v[i] >> bits, v[i + span]);
                v[i] = first;
            }
        }
    }
    UNROLLED for (size_t i = 0; i < 8; i++) {
        rows[i * stride] = v[i];
    }
}

/* Bit p + k * step of the source is bit p / step + k of the result. So if each row of a square
 * is consecutive bits of the source, each column is consecutive bits of the result. This moves
 * two adjacent squares, one in each 64-bit lane. Their corner is at bit `source` of the source
 * and at bit *target of the result, and *target is advanced to the corner of the next pair. */
static void move_squares(half_work *work, uint32_t source, uint32_t step, uint32_t *target,
                         uint32_t inverse) {
    const uint8_t *const from = (const uint8_t *)work->whole.v;
    uint8_t *const to = (uint8_t *)work->moved.v;
    uint32_t place = *target;
    union {
        word_pair v[64];
        uint64_t d[64][2];
    } rows;

    for (size_t k = 0; k < SIDE; k++, source = add_mod(source, step)) {
        rows.d[k][0] = word_at(from + source / 8) >> source % 8;
        rows.d[k][1] = word_at(from + (source + SIDE) / 8) >> (source + SIDE) % 8;
    }
    memset(rows.v + SIDE, 0, sizeof *rows.v * (64 - SIDE));
    ROLLED for (size_t i = 0; i < 8; i++) {
        transpose_eight(rows.v + i, 8);
    }
    ROLLED for (size_t i = 0; i < 8; i++) {
        transpose_eight(rows.v + 8 * i, 1);
    }
    ROLLED for (size_t lane = 0; lane < 2; lane++) {
        for (size_t k = 0; k < SIDE; k++, place = add_mod(place, inverse)) {
            const uint64_t run = word_at(to + place / 8) | rows.d[k][lane] << place % 8;

            memcpy(to + place / 8, &run, sizeof run);
        }
    }
    *target = place;
}

/* Moves the rows of the cover with k >= 0. The others are their mirror image, which the caller
 * adds. Bits are combined by OR, so moving one twice does no harm. */
static void move_cover(half_work *work, uint32_t step) {
    const cover c = cheapest_cover(step);
    uint32_t source = BIKE_R - c.reach, target = multiply_mod(source, c.inverse);

    for (uint32_t k = 0; k < c.rows; k += SIDE) {
        uint32_t from = source, to = target;

        for (uint32_t p = 0; p <= 2 * c.reach; p += 2 * SIDE, from = add_mod(from, 2 * SIDE)) {
            move_squares(work, from, step, &to, c.inverse);
        }
        source = add_mod(source, multiply_mod(SIDE, step));
        target = add_mod(target, SIDE);
    }
}

#endif
