/* Bit-by-bit arithmetic and inputs, for the kernel tests. It shares no code with any backend. */
#ifndef BIKE_TESTS_PLAIN_H
#define BIKE_TESTS_PLAIN_H

#include <string.h>

#include "../kernels.h"
#include "xorshift.h"

static inline uint32_t random_below(uint32_t n) {
    return (uint32_t)((uint64_t)random_word() * n >> 32);
}

static inline uint32_t get_bit(const uint32_t *w, uint32_t j) {
    return w[j / 32] >> j % 32 & 1;
}

static inline void add_bit(uint32_t *w, uint32_t j, uint32_t bit) {
    w[j / 32] ^= bit << j % 32;
}

/* ENDS sets the first and the last coefficient alone. */
typedef enum { RANDOM, ONES, ENDS, ZERO, PATTERNS } pattern;

static inline void fill_bits(uint32_t *w, size_t bytes, uint32_t bits, pattern kind) {
    memset(w, 0, bytes);
    for (uint32_t j = 0; j < bits; j += 32) {
        const uint32_t word = kind == RANDOM ? random_word() : kind == ONES ? ~0u : 0;
        w[j / 32] = bits - j < 32 ? word >> (32 - (bits - j)) : word;
    }
    add_bit(w, 0, kind == ENDS);
    add_bit(w, bits - 1, kind == ENDS);
}

static inline void fill_poly(poly *a, pattern kind) {
    fill_bits(a->w, sizeof a->w, BIKE_R, kind);
}

static inline void fill_half(half *a, pattern kind) {
    fill_bits(a->w, sizeof a->w, BIKE_HALF_BITS, kind);
}

/* How a list's positions are spaced. Positions that lie close together leave the longest gaps,
 * for which a walk (../ring/walk.h) needs the most idle steps. */
typedef enum {
    SCATTERED,
    LOWEST,
    HIGHEST,
    BOTH_ENDS,
    LOW_AND_FAR,
    EVEN,
    STRIDES,
    SPACINGS
} spacing;

static inline uint32_t spaced_position(spacing kind, uint32_t i, uint32_t count, uint32_t n) {
    const uint32_t stride = 128 * (7 * (i / 2 + 1) + 1);

    switch (kind) {
    case LOWEST:
        return i;
    case HIGHEST:
        return n - 1 - i;
    case BOTH_ENDS:
        return i % 2 ? n - 1 - i / 2 : i / 2;
    case LOW_AND_FAR:
        return 2048 * i < n ? 2048 * i : i;
    case EVEN:
        return i * (n / count / 32 * 32 + 1);
    case STRIDES: /* inward from both ends, in the longest steps that opt/ can take */
        return stride >= n / 2 ? i : i % 2 ? n - stride : stride;
    default:
        return random_below(n);
    }
}

/* `count` distinct positions below n. */
static inline void fill_list(uint32_t *list, uint32_t count, uint32_t n, spacing kind) {
    for (uint32_t i = 0; i < count;) {
        uint32_t j = 0;

        list[i] = spaced_position(kind, i, count, n);
        while (list[j] != list[i]) {
            j++;
        }
        i += j == i;
    }
}

/* A polynomial written twice in a row, so that each rotation of it is r consecutive bits. */
typedef struct {
    uint32_t w[2 * BIKE_WORDS + 1];
} doubled;

static inline void double_up(doubled *out, const uint32_t *a) {
    memset(out, 0, sizeof *out);
    for (uint32_t j = 0; j < BIKE_R; j++) {
        add_bit(out->w, j, get_bit(a, j));
        add_bit(out->w, BIKE_R + j, get_bit(a, j));
    }
}

static inline uint32_t word_at(const doubled *a, uint32_t j) {
    return (uint32_t)(((uint64_t)a->w[j / 32 + 1] << 32 | a->w[j / 32]) >> j % 32);
}

/* Adds the first `bits` coefficients of a * x^p, for p < r. */
static inline void add_rotation(uint32_t *out, uint32_t bits, const doubled *a, uint32_t p) {
    for (uint32_t j = 0; j < bits; j += 32) {
        out[j / 32] ^= word_at(a, BIKE_R - p + j) & (bits - j < 32 ? (1u << (bits - j)) - 1 : ~0u);
    }
}

/* Writes the 2n words of a * b. */
static inline void plain_multiply(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t n) {
    memset(out, 0, 8 * n);
    for (uint32_t j = 0; j < 32 * n; j++) {
        for (size_t i = 0; get_bit(a, j) && i < n; i++) {
            const uint64_t shifted = (uint64_t)b[i] << j % 32;
            out[i + j / 32] ^= (uint32_t)shifted;
            out[i + j / 32 + 1] ^= (uint32_t)(shifted >> 32);
        }
    }
}

static inline uint32_t symmetric_bit(const half *a, uint32_t j) {
    return get_bit(a->w, j < BIKE_HALF_BITS ? j : BIKE_R - j);
}

#endif
