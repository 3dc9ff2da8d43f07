/* Symmetric polynomials. Bit 0 of a half stands for 1, and bit j for D(j) = x^j + x^-j.
 *
 * Each is a polynomial of the same length in y = x + 1 / x, so a product is one of half the ring's
 * size between changes of basis. For k a power of two, D(k) = y^k, and so
 * D(k + j) = y^k D(j) + D(k - j). One level of the change thus adds the upper half of each block of
 * 2k bits, reversed, to its lower half. Falling k leads to powers of y, and rising k back. */
#include <string.h>

#include "byte_order.h"
#include "kernels.h"
#include "primitives.h"
#include "ring/bits.h"

/* Adds `count` <= 4 words, reversed, to as many. `above` is the word after them, already reversed;
 * the lowest is returned likewise. */
static inline __attribute__((always_inline)) uint32_t add_reversed(uint32_t *restrict low,
                                                                   const uint32_t *restrict high,
                                                                   size_t count, uint32_t above) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const uint32_t reversed = reverse_bits(high[count - 1 - i]);
        low[i] = (low[i] ^ reversed << 1) ^ above >> 31;
        above = reversed;
    }
    return above;
}

/* The level with blocks of 2 * span words. The span and the length are multiples of 4. */
static void fold_blocks(uint32_t *w, size_t words, size_t span) {
    for (size_t middle = span; middle < words; middle += 2 * span) {
        const size_t rest = words - middle < span ? words - middle : span;
        uint32_t above = 0;

        for (uint32_t *low = w + middle - rest, *high = w + middle + rest; low < high; low += 4) {
            high -= 4;
            above = add_reversed(low, high, 4, above);
        }
    }
}

/* The levels inside a word. */
static inline uint32_t fold_32(uint32_t x) {
    return x ^ (reverse_bits(x) & 0x7FFF) << 1;
}

static inline uint32_t fold_16(uint32_t x) {
    return x ^ (rotate_right32(reverse_bits(x), 15) & 0x00FE00FE);
}

static inline uint32_t fold_8(uint32_t x) {
    return x ^ (__builtin_bswap32(reverse_bits(x)) & 0x07070707) << 1;
}

static inline uint32_t fold_4(uint32_t x) {
    return x ^ (x & 0x88888888) >> 2;
}

#define FOUR_TIMES _Pragma("GCC unroll 4") for (size_t k = 0; k < 4; k++)

static void to_powers(half *a) {
    for (size_t span = 1u << (31 - __builtin_clz(HALF_WORDS)); span >= 4; span /= 2) {
        fold_blocks(a->w, HALF_WORDS, span);
    }
    for (uint32_t *w = a->w; w < a->w + HALF_WORDS; w += 4) {
        add_reversed(w, w + 2, 2, 0);
        add_reversed(w, w + 1, 1, 0);
        add_reversed(w + 2, w + 3, 1, 0);
        FOUR_TIMES {
            w[k] = fold_4(fold_8(fold_16(fold_32(w[k]))));
        }
    }
}

static void from_powers(uint32_t product[POLY_WORDS]) {
    for (uint32_t *w = product; w < product + POLY_WORDS; w += 4) {
        FOUR_TIMES {
            w[k] = fold_32(fold_16(fold_8(fold_4(w[k]))));
        }
        add_reversed(w, w + 1, 1, 0);
        add_reversed(w + 2, w + 3, 1, 0);
        add_reversed(w, w + 2, 2, 0);
    }
    for (size_t span = 4; span < POLY_WORDS; span *= 2) {
        fold_blocks(product, POLY_WORDS, span);
    }
}

void half_multiply(half *out, const half *a, const half *b, half_work *work) {
    work->operand = *a;
    memmove(out, b, sizeof *out);
    to_powers(&work->operand);
    to_powers(out);
    toom(work->product, work->operand.w, out->w, BIKE_HALF_WORDS, work->scratch);
    for (size_t i = 2 * BIKE_HALF_WORDS; i < POLY_WORDS; i++) {
        work->product[i] = 0;
    }
    from_powers(work->product);
    /* x^r = 1, so D(r - j) = D(j). */
    for (size_t i = 0; i < BIKE_HALF_WORDS; i++) {
        out->w[i] = work->product[i] ^ mirrored_word(work->product, i);
    }
    out->w[BIKE_HALF_WORDS - 1] &= HALF_LAST_MASK;
}

/* As a fraction of r, an index wraps by itself. It starts in the middle of bit 0, which is 2^31 / r
 * from either end, and each of the r / 2 steps is less than 1 off. */
void half_permute(half *out, const half *a, uint32_t step, half_work *work) {
    const uint64_t scaled = step * ((UINT64_C(1) << 63) / BIKE_R);

    _Static_assert(32 * BIKE_HALF_WORDS < (1u << 31) / BIKE_R, "the index stays within its bit");
    complete_symmetric(work->whole, a->w);
    memset(out, 0, sizeof *out);
    gather_bits(out, work->whole, (1u << 31) / BIKE_R, (uint32_t)((scaled + (1u << 30)) >> 31));
    out->w[BIKE_HALF_WORDS - 1] &= HALF_LAST_MASK;
}
