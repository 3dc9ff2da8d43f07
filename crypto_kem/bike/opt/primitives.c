#include "primitives.h"

#include "ct.h"
#include "ring/bits.h"

/* Moves `count` words that lie `stride` apart down by `places` mod 8 of them. The three conditional
 * copies run together, each on the words that the one before has just made, so that a word is
 * loaded and stored once. */
static inline void move_chain(uint32_t *w, size_t stride, size_t count, uint32_t places) {
    const uint32_t by4 = ct_nonzero(places & 4), by2 = ct_nonzero(places & 2);
    const uint32_t by1 = ct_nonzero(places & 1);
    uint32_t a0 = ct_select(by4, w[4 * stride], w[0]);
    uint32_t a1 = ct_select(by4, w[5 * stride], w[stride]);
    const uint32_t a2 = ct_select(by4, w[6 * stride], w[2 * stride]);
    uint32_t b = ct_select(by2, a2, a0);

    a0 = a1;
    a1 = a2;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++, w += stride) {
        const uint32_t a = ct_select(by4, w[7 * stride], w[3 * stride]);
        const uint32_t next = ct_select(by2, a, a0);

        w[0] = ct_select(by1, next, b);
        b = next;
        a0 = a1;
        a1 = a;
    }
}

void advance(window *moving, uint32_t words) {
    uint32_t *const w = moving->w;

    for (size_t i = 1; LAST_WORD + i < ROW_SPAN + REACH; i++) {
        w[LAST_WORD + i] = w[i - 1] >> (32 - LAST_BITS) | w[i] << LAST_BITS;
    }
    for (size_t i = 0; i < 8; i++) {
        move_chain(w + i, 8, (ROW_SPAN + 7 - i + 7) / 8, words >> 3);
    }
    move_chain(w, 1, ROW_SPAN, words);
}

static inline uint32_t row_word(const window *w, size_t i, uint32_t multiplier) {
    return (uint32_t)((uint64_t)w->w[i] * multiplier >> 32) | w->w[i + 1] * multiplier;
}

void add_row(poly *restrict out, const window *restrict w, uint32_t multiplier) {
    for (size_t i = 0; i < POLY_WORDS; i++) {
        out->w[i] ^= row_word(w, i, multiplier);
    }
}

static inline __attribute__((always_inline)) void count_at_level(column *restrict columns,
                                                                 const window *restrict w,
                                                                 uint32_t multiplier,
                                                                 unsigned level) {
    for (size_t i = 0; i < POLY_WORDS; i++) {
        uint32_t *const c = columns[i].w, carry = row_word(w, i, multiplier);

        for (size_t k = 0; k < level; k++) {
            const uint32_t saved = c[2 * k], plane = c[2 * k + 1], odd = saved ^ plane;
            c[2 * k + 1] = odd ^ carry;
            carry = (saved & plane) | (odd & carry);
        }
        if (level < SAVED) {
            c[2 * level] = carry;
            continue;
        }
        for (size_t k = 2 * SAVED; k < COLUMN_WORDS; k++) {
            c[k] ^= carry;
            carry &= ~c[k];
        }
    }
}

void count_row(column *columns, const window *w, uint32_t multiplier, unsigned level) {
    _Static_assert(SAVED == 3, "one case a level");
    switch (level) {
    case 0:
        return count_at_level(columns, w, multiplier, 0);
    case 1:
        return count_at_level(columns, w, multiplier, 1);
    case 2:
        return count_at_level(columns, w, multiplier, 2);
    default:
        return count_at_level(columns, w, multiplier, 3);
    }
}

void place_ones(poly *out, const uint32_t *list, size_t count, uint32_t first) {
    for (size_t i = 0; i < POLY_WORDS; i += 4, first += 128) {
        uint32_t words[4] = {0};

        for (size_t j = 0; j < count; j++) {
            const uint32_t place = list[j] - first, word = 1u << (place >> 5 & 3);
            const uint32_t bit = ((place >> 7) - 1) >> 31 << (place & 31);

            for (size_t k = 0; k < 4; k++) {
                words[k] += bit * ct_barrier(word >> k & 1);
            }
        }
        memcpy(out->w + i, words, sizeof words);
    }
}

void gather_bits(half *out, const uint32_t whole[BIKE_WORDS], uint32_t step) {
    uint32_t from = 0;

    for (size_t i = 0; i < BIKE_HALF_WORDS; i++) {
        uint32_t word = 0;

        for (size_t bit = 0; bit < 32; bit++) {
            word |= (whole[from / 32] >> from % 32 & 1) << bit;
            from += step;
            from -= from < BIKE_R ? 0 : BIKE_R;
        }
        out->w[i] = word;
    }
}
