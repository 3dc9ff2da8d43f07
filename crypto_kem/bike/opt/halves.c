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

/* What a word of an upper half adds to the lower half, with the word after it. */
static inline uint32_t reflected(uint32_t word, uint32_t after) {
    return reverse_bits(word) << 1 | (after & 1);
}

/* The level with blocks of 2 * span words. The span and the length are multiples of 4. */
static void fold_blocks(uint32_t *w, size_t words, size_t span) {
    for (size_t middle = span; middle < words; middle += 2 * span) {
        const size_t rest = words - middle < span ? words - middle : span;
        uint32_t after = 0;

        for (uint32_t *low = w + middle - rest, *high = w + middle + rest; low < high; low += 4) {
            high -= 4;
            const uint32_t h0 = high[0], h1 = high[1], h2 = high[2], h3 = high[3];
            const uint32_t l0 = low[0], l1 = low[1], l2 = low[2], l3 = low[3];

            low[0] = l0 ^ reflected(h3, after);
            low[1] = l1 ^ reflected(h2, h3);
            low[2] = l2 ^ reflected(h1, h2);
            low[3] = l3 ^ reflected(h0, h1);
            after = h0;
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

static inline uint32_t fold_falling(uint32_t x) {
    return fold_4(fold_8(fold_16(fold_32(x))));
}

static inline uint32_t fold_rising(uint32_t x) {
    return fold_32(fold_16(fold_8(fold_4(x))));
}

/* In both directions, the levels within four words run in registers. */
static void to_powers(half *a) {
    for (size_t span = 1u << (31 - __builtin_clz(HALF_WORDS)); span >= 4; span /= 2) {
        fold_blocks(a->w, HALF_WORDS, span);
    }
    for (uint32_t *w = a->w; w < a->w + HALF_WORDS; w += 4) {
        const uint32_t w3 = w[3], w2 = w[2];
        const uint32_t w1 = w[1] ^ reflected(w2, w3), w0 = w[0] ^ reflected(w3, 0);

        w[0] = fold_falling(w0 ^ reflected(w1, 0));
        w[1] = fold_falling(w1);
        w[2] = fold_falling(w2 ^ reflected(w3, 0));
        w[3] = fold_falling(w3);
    }
}

static void from_powers(uint32_t product[POLY_WORDS]) {
    for (uint32_t *w = product; w < product + POLY_WORDS; w += 4) {
        const uint32_t w3 = fold_rising(w[3]), w2 = fold_rising(w[2]) ^ reflected(w3, 0);
        const uint32_t w1 = fold_rising(w[1]), w0 = fold_rising(w[0]) ^ reflected(w1, 0);

        w[0] = w0 ^ reflected(w3, 0);
        w[1] = w1 ^ reflected(w2, w3);
        w[2] = w2;
        w[3] = w3;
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
