/* Products and powers of symmetric polynomials. The mirror image of f(x) is f(1 / x), whose bit j
 * is bit r - j of f. */
#include "ct.h"
#include "kernels.h"

#define MOST_SQUARINGS 8 /* this many cost about as much as moving the bits */

typedef uint64_t word_pair __attribute__((vector_size(16)));

INLINE word_pair select_bits(word_pair mask, word_pair a, word_pair b) {
    return b ^ (mask & (a ^ b));
}

#include "ring/squares.h"

/* Vector i of the string whose bit j is bit r - j of a. For the last vector of a polynomial, this
 * reads the vector before a. */
INLINE vector mirrored(const uint8_t *a, size_t i) {
    enum { WORDS = (BIKE_R + 1) / 64, BITS = (BIKE_R + 1) % 64 };
    const uint8_t *const from = a + (8 * WORDS - VECTOR_BYTES * ((ptrdiff_t)i + 1));
    vector low, high;

    memcpy(&low, from, sizeof low);
    memcpy(&high, from + 8, sizeof high);
    return reversed(low >> BITS | high << (64 - BITS));
}

/* work->whole = the polynomial whose half is a. Bit r repeats bit 0. */
static void unfold(half_work *work, const half *a) {
    const uint8_t *const bytes = (const uint8_t *)work + offsetof(half_work, whole);

    work->before = (vector){0};
    memcpy(&work->whole, a, sizeof *a);
    memset(work->whole.v + HALF_VECTORS, 0, sizeof work->whole - sizeof *a);
    for (size_t i = HALF_VECTORS - 1; i < VECTORS; i++) {
        work->whole.v[i] |= mirrored(bytes, i);
    }
}

/* out = the half of f plus its mirror image, but with bit 0 of f left as it is. */
static void add_mirror_image(half *restrict out, const vector *restrict f) {
    for (size_t i = 0; i < HALF_VECTORS; i++) {
        out->v[i] = f[i] ^ mirrored((const uint8_t *)f, i);
    }
    trim(out->v, BIKE_HALF_BITS);
}

/* Let A be a's half, read as a polynomial, and a0 its bit 0. Then a = A(x) + A(1 / x) + a0. Since b
 * is symmetric, a b is A b plus its mirror image plus a0 b. A b takes two products of a half's
 * length, where a b would take three. */
void half_multiply(half *out, const half *a, const half *b, half_work *work) {
    limb *const product = work->multiplying.product.l, *const upper = work->moved.l;
    const vector a0 = each_bit(ct_nonzero(a->w[0] & 1));

    unfold(work, b);
    trim(work->whole.v, BIKE_R);
    clmul_multiply(product, a->l, work->whole.l, HALF_LIMBS, work->multiplying.scratch);
    clmul_multiply(upper, a->l, work->whole.l + HALF_LIMBS, HALF_LIMBS, work->multiplying.scratch);
    for (size_t i = 0; i < HALF_LIMBS; i++) {
        product[HALF_LIMBS + i] ^= upper[i];
        product[2 * HALF_LIMBS + i] = upper[HALF_LIMBS + i];
    }
    memset(product + 3 * HALF_LIMBS, 0, LIMB_BYTES * (2 * LIMBS - 3 * HALF_LIMBS));
    clmul_reduce(product, product, BIKE_R);
    add_mirror_image(out, work->multiplying.product.v);
    out->w[0] &= ~1u;
    for (size_t i = 0; i < HALF_VECTORS; i++) {
        out->v[i] ^= a0 & work->whole.v[i];
    }
    trim(out->v, BIKE_HALF_BITS);
}

/* out = a^2, where `out` may be a. Squaring turns x^j + x^-j into x^2j + x^-2j. */
static void square(half *out, const half *a, half_work *work) {
    for (size_t i = 0; i < HALF_LIMBS; i++) {
        limb_square(work->moved.l + 2 * i, a->l[i]);
    }
    add_mirror_image(out, work->moved.v);
}

static void permute(half *out, const half *a, uint32_t step, half_work *work) {
    uint64_t *const moved = work->moved.d;

    unfold(work, a);
    for (size_t i = 0; i < 3; i++) {
        work->whole.d[BIKE_R / 64 + i] |= repeated_word(a->d, i);
    }
    memset(&work->moved, 0, sizeof work->moved);
    move_cover(work, step);
    moved[0] |= moved[BIKE_R / 64] >> BIKE_R % 64 | moved[BIKE_R / 64 + 1] << (64 - BIKE_R % 64);
    for (size_t i = 0; i < HALF_VECTORS; i++) {
        out->v[i] = work->moved.v[i] | mirrored((const uint8_t *)moved, i);
    }
    trim(out->v, BIKE_HALF_BITS);
}

/* The step 2^-k mod r stands for k squarings. */
void half_permute(half *out, const half *a, uint32_t step, half_work *work) {
    uint32_t rest = step;

    for (unsigned k = 1; k <= MOST_SQUARINGS; k++) {
        rest = add_mod(rest, rest);
        if (rest == 1) {
            for (; k > 0; k--, a = out) {
                square(out, a, work);
            }
            return;
        }
    }
    permute(out, a, step, work);
}
