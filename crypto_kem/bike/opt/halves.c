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

/* The level with blocks of 2 * span words. */
static void fold_blocks(uint32_t *w, size_t words, size_t span) {
    for (size_t middle = span; middle < words; middle += 2 * span) {
        const size_t above = words - middle < span ? words - middle : span;
        uint32_t *low = w + middle - above, carry = 0;

        for (const uint32_t *high = w + middle + above; low < w + middle;) {
            const uint32_t reversed = reverse_bits(*--high);
            *low++ ^= reversed << 1 | carry >> 31;
            carry = reversed;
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

static void to_powers(half *a) {
    for (size_t span = 1u << (31 - __builtin_clz(BIKE_HALF_WORDS)); span > 0; span /= 2) {
        fold_blocks(a->w, BIKE_HALF_WORDS, span);
    }
    for (size_t i = 0; i < BIKE_HALF_WORDS; i++) {
        a->w[i] = fold_4(fold_8(fold_16(fold_32(a->w[i]))));
    }
}

static void from_powers(uint32_t w[BIKE_WORDS]) {
    for (size_t i = 0; i < BIKE_WORDS; i++) {
        w[i] = fold_32(fold_16(fold_8(fold_4(w[i]))));
    }
    for (size_t span = 1; span < BIKE_WORDS; span *= 2) {
        fold_blocks(w, BIKE_WORDS, span);
    }
}

void half_multiply(half *out, const half *a, const half *b, half_work *work) {
    const karatsuba_leaf leaf = {word_leaf, LEAF_WORDS, 1};

    work->operand = *a;
    memmove(out, b, sizeof *out);
    to_powers(&work->operand);
    to_powers(out);
    karatsuba(work->product, work->operand.w, out->w, BIKE_HALF_WORDS, &leaf, work->scratch);
    from_powers(work->product);
    /* x^r = 1, so D(r - j) = D(j). */
    for (size_t i = 0; i < BIKE_HALF_WORDS; i++) {
        out->w[i] = work->product[i] ^ mirrored_word(work->product, i);
    }
    out->w[BIKE_HALF_WORDS - 1] &= HALF_LAST_MASK;
}

void half_permute(half *out, const half *a, uint32_t step, half_work *work) {
    complete_symmetric(work->whole, a->w);
    gather_bits(out, work->whole, step);
    out->w[BIKE_HALF_WORDS - 1] &= HALF_LAST_MASK;
}
