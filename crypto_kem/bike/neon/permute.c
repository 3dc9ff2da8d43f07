/* half_permute(), which raises a symmetric polynomial to a power 2^k. A small k takes k
 * squarings. Otherwise ../ring/squares.h moves the bits. */
#include <string.h>

#include "kernels.h"
#include "vectors.h"

typedef uint64x2_t word_pair;
#define select_bits vbslq_u64

#include "ring/squares.h"

#define MOST_SQUARINGS 10 /* this many cost about as much as moving the bits */

/* out = a^2, where `out` may be a. Squaring turns D(j) = x^j + x^-j into D(2j). */
static void square(half *out, const half *a, poly *terms) {
    for (size_t i = 0; i < BODY_VECTORS; i++) {
        const uint8x16_t x = a->v[i];

        terms->v[2 * i] = low_products(x, x);
        terms->v[2 * i + 1] = high_products(x, x);
    }
    terms->v[2 * BODY_VECTORS] = low_products(a->v[BODY_VECTORS], a->v[BODY_VECTORS]);
    reduce_symmetric(out, terms);
}

/* Writes the whole symmetric polynomial, continued cyclically for one more vector. */
static void unfold(long_poly *out, const half *a) {
    uint8x16_t *const v = out->v;

    memcpy(v, a, sizeof *a);
    v[BODY_VECTORS] |= mirrored(v, BODY_VECTORS);
    for (size_t i = HALF_VECTORS; i < VECTORS - 1; i++) {
        v[i] = mirrored(v, i);
    }
    v[VECTORS - 1] = reversed(FUNNEL(ZEROS, v[0], LAST_BITS + 1)) | FUNNEL(ZEROS, v[0], PADDING);
    v[VECTORS] = FUNNEL(v[0], v[1], PADDING);
}

static void permute(half *out, const half *a, uint32_t step, half_work *work) {
    uint8x16_t *const moved = work->moved.v;

    unfold(&work->whole, a);
    memset(moved, 0, sizeof work->moved);
    move_cover(work, step);
    moved[0] |= FUNNEL(moved[VECTORS - 1], moved[VECTORS], LAST_BITS);
    for (size_t i = 0; i < HALF_VECTORS; i++) {
        out->v[i] = moved[i] | mirrored(moved, i);
    }
    trim_half(out);
}

void half_permute(half *out, const half *a, uint32_t step, half_work *work) {
    /* The step is 2^-k mod r, so k is the number of doublings that take it to 1. */
    unsigned squarings = 1;

    for (uint32_t rest = add_mod(step, step); rest != 1; rest = add_mod(rest, rest)) {
        if (++squarings > MOST_SQUARINGS) {
            permute(out, a, step, work);
            return;
        }
    }
    for (; squarings > 0; squarings--, a = out) {
        square(out, a, &work->product);
    }
}
