/* Karatsuba's method, which ../karatsuba.c describes, from whole operands down to single words.
 *
 * The recursion halves the operands until they are leaves, of at most LEAF_LIMBS limbs. A leaf is
 * a polynomial in z = x^(64 LIMB_WORDS) whose coefficients are limbs. The low words of its lanes
 * form such a polynomial too, and so do the high words and the sums of both. Each of these three
 * is multiplied on its own, in registers, and no data moves between words until the end. */
#include "clmul.h"

#define FEW 3
#define LEAF_LIMBS (2 * FEW)

/* Writes the 2n - 1 terms of a product in z of the low or the high words, for n <= FEW. It uses
 * a[i] b[j] + a[j] b[i] = (a[i] + a[j])(b[i] + b[j]) + a[i] b[i] + a[j] b[j]. */
LIMB_INLINE void few_terms(limb *terms, const limb *a, const limb *b, size_t n, int high) {
    LIMB_UNROLLED for (size_t i = 0; i < n; i++) {
        terms[2 * i] = limb_product(a[i], b[i], high);
    }
    LIMB_UNROLLED for (size_t i = 1; i < n; i++) {
        terms[2 * i - 1] =
            limb_product(a[i - 1] ^ a[i], b[i - 1] ^ b[i], high) ^ terms[2 * i - 2] ^ terms[2 * i];
    }
    if (n == FEW) {
        terms[2] ^= limb_product(a[0] ^ a[2], b[0] ^ b[2], high) ^ terms[0] ^ terms[4];
    }
}

/* The same for any n, by the schoolbook method. */
LIMB_INLINE void schoolbook_terms(limb *terms, const limb *a, const limb *b, size_t n, int high) {
    LIMB_UNROLLED for (size_t k = 0; k < 2 * n - 1; k++) {
        LIMB_UNROLLED for (size_t i = 0; i < n; i++) {
            if (k - i < n) {
                terms[k] ^= limb_product(a[i], b[k - i], high);
            }
        }
    }
}

/* The same for n <= LEAF_LIMBS. `terms` has room for 2 * LEAF_LIMBS limbs, and those from 2n - 1
 * upward become zero. */
LIMB_INLINE void leaf_terms(limb *terms, const limb *a, const limb *b, size_t n, int high) {
    const size_t half = (n + 1) / 2, rest = n - half;
    limb a_sum[FEW], b_sum[FEW], middle[2 * FEW];

    LIMB_UNROLLED for (size_t i = 0; i < 2 * LEAF_LIMBS; i++) {
        terms[i] = (limb){0};
    }
    if (LIMB_PRODUCT_IS_CHEAP) {
        schoolbook_terms(terms, a, b, n, high);
        return;
    }
    if (n <= FEW) {
        few_terms(terms, a, b, n, high);
        return;
    }
    LIMB_UNROLLED for (size_t i = 0; i < half; i++) {
        a_sum[i] = a[i] ^ (i < rest ? a[half + i] : (limb){0});
        b_sum[i] = b[i] ^ (i < rest ? b[half + i] : (limb){0});
    }
    middle[2 * half - 1] = (limb){0};
    few_terms(middle, a_sum, b_sum, half, high);
    few_terms(terms, a, b, half, high);
    few_terms(terms + 2 * half, a + half, b + half, rest, high);
    LIMB_UNROLLED for (size_t i = 0; i < half; i++) {
        const limb shared = terms[half + i] ^ terms[2 * half + i];

        terms[half + i] = shared ^ terms[i] ^ middle[i];
        terms[2 * half + i] = shared ^ terms[3 * half + i] ^ middle[half + i];
    }
}

/* The product of a and lane k of b's limbs is low + x^64 middle + x^128 high. */
typedef struct {
    limb low[2 * LEAF_LIMBS], middle[2 * LEAF_LIMBS], high[2 * LEAF_LIMBS];
} lane_terms;

LIMB_INLINE void multiply_lane(lane_terms *out, const limb *a, const limb *b, size_t n, size_t k) {
    limb lane[LEAF_LIMBS], lane_both[LEAF_LIMBS], a_both[LEAF_LIMBS];

    LIMB_UNROLLED for (size_t i = 0; i < n; i++) {
        lane[i] = limb_lane(b + i, k);
        lane_both[i] = lane[i] ^ limb_swap(lane[i]);
        a_both[i] = a[i] ^ limb_swap(a[i]);
    }
    leaf_terms(out->middle, a_both, lane_both, n, 0);
    leaf_terms(out->high, a, lane, n, 1);
    leaf_terms(out->low, a, lane, n, 0);
    LIMB_UNROLLED for (size_t i = 0; i < 2 * n; i++) {
        out->middle[i] ^= out->low[i] ^ out->high[i];
    }
}

/* sum = x^64 a + b, on `count` limbs. `sum` may be a. */
LIMB_INLINE void raise_and_add(limb *sum, const limb *a, const limb *b, size_t count) {
    limb below = {0};

    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        const limb here = a[i];

        sum[i] = limb_raise(below, here) ^ b[i];
        below = here;
    }
}

/* Takes the lanes from the top, and adds up their products by Horner's rule in x^64. The top
 * lane's `high` lies a whole limb up, so it is added last, with no shift. */
LIMB_INLINE void leaf(limb *product, const limb *a, const limb *b, size_t n) {
    lane_terms top, next;
    limb sum[2 * LEAF_LIMBS];

    multiply_lane(&top, a, b, n, LIMB_LANES - 1);
    raise_and_add(sum, top.middle, top.low, 2 * n);
    for (int k = LIMB_LANES - 2; k >= 0; k--) {
        multiply_lane(&next, a, b, n, (size_t)k);
        LIMB_UNROLLED for (size_t i = 0; i < 2 * n; i++) {
            sum[i] ^= next.high[i];
        }
        raise_and_add(sum, sum, next.middle, 2 * n);
        raise_and_add(sum, sum, next.low, 2 * n);
    }
    product[0] = sum[0];
    LIMB_UNROLLED for (size_t i = 1; i < 2 * n; i++) {
        product[i] = sum[i] ^ top.high[i - 1];
    }
}

typedef void multiplier(limb *product, const limb *a, const limb *b, size_t n, limb *scratch);

/* The next two work on `count` <= RUN limbs. They load all before they store any, which lets Armv8
 * move two limbs in one instruction. */
#define RUN 4

LIMB_INLINE void add_run(limb *sum, const limb *x, const limb *y, size_t count) {
    limb run[RUN];

    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        run[i] = x[i] ^ y[i];
    }
    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        sum[i] = run[i];
    }
}

/* As add_middle() in ../karatsuba.c. The last quarter of p counts as zero unless `has_top`. */
LIMB_INLINE void add_middle_run(limb *p, const limb *m, size_t half, size_t count, int has_top) {
    limb *const second = p + half, *const third = second + half;
    limb lower[RUN], upper[RUN];

    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        const limb shared = second[i] ^ third[i];

        lower[i] = shared ^ p[i] ^ m[i];
        upper[i] = shared ^ (m + half)[i] ^ (has_top ? (third + half)[i] : (limb){0});
    }
    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        second[i] = lower[i];
    }
    LIMB_UNROLLED for (size_t i = 0; i < count; i++) {
        third[i] = upper[i];
    }
}

/* AVX2 adds two limbs at once, though it multiplies only one. That pays for halves of at least 7
 * limbs. In smaller ones, a load of two limbs would wait for their separate stores. PAIRED() says
 * how many of `count` limbs are added in this way. */
#if defined(__AVX2__) && LIMB_LANES == 1
#define PAIRED(count) ((count) < 7 ? 0 : (count) / 2 * 2)
#else
#define PAIRED(count) 0
#endif
typedef uint64_t two_limbs __attribute__((vector_size(2 * LIMB_BYTES), aligned(1), may_alias));
#define TWO(first) (*(two_limbs *)&(first))

/* Writes the sum of the low and the high part of x, in `half` limbs. */
LIMB_INLINE void add_halves(limb *sum, const limb *x, size_t half, size_t rest) {
    size_t i = 0;

#pragma GCC unroll 4
    for (const size_t paired = PAIRED(rest); i != paired; i += 2) {
        TWO(sum[i]) = TWO(x[i]) ^ TWO(x[half + i]);
    }
    for (; i + RUN <= rest; i += RUN) {
        add_run(sum + i, x + i, x + half + i, RUN);
    }
    for (; i < rest; i++) {
        add_run(sum + i, x + i, x + half + i, 1);
    }
    if (rest < half) {
        sum[rest] = x[rest];
    }
}

/* One round of the recursion. The two sums are kept where the low product will go. */
LIMB_INLINE void split(limb *restrict p, const limb *a, const limb *b, size_t n,
                       limb *restrict scratch, multiplier *of_half, multiplier *of_rest) {
    const size_t half = (n + 1) / 2, rest = n / 2, top = 2 * rest - half;
    limb *const middle = scratch, *const deeper = scratch + 2 * half;
    size_t i = 0;

    add_halves(p, a, half, rest);
    add_halves(p + half, b, half, rest);
    of_half(middle, p, p + half, half, deeper);
    of_half(p, a, b, half, deeper);
    of_rest(p + 2 * half, a + half, b + half, rest, deeper);
#pragma GCC unroll 4
    for (const size_t paired = PAIRED(top); i != paired; i += 2) {
        const two_limbs shared = TWO(p[half + i]) ^ TWO(p[2 * half + i]);

        TWO(p[half + i]) = shared ^ TWO(p[i]) ^ TWO(middle[i]);
        TWO(p[2 * half + i]) = shared ^ TWO(p[3 * half + i]) ^ TWO(middle[half + i]);
    }
    for (; i + RUN <= top; i += RUN) {
        add_middle_run(p + i, middle + i, half, RUN, 1);
    }
    for (; i < half; i++) {
        add_middle_run(p + i, middle + i, half, 1, i < top);
    }
}

/* The small sizes take most of the time, so each has code of its own. */
#define DEFINE_SIZE(size, statement)                                                               \
    static __attribute__((noinline)) void multiply_##size(                                         \
        limb *restrict p, const limb *a, const limb *b, size_t n, limb *scratch) {                 \
        (void)n, (void)scratch;                                                                    \
        statement;                                                                                 \
    }
#define DEFINE_LEAF(size) DEFINE_SIZE(size, leaf(p, a, b, size))
#define DEFINE_SPLIT(size, half, rest)                                                             \
    DEFINE_SIZE(size, split(p, a, b, size, scratch, multiply_##half, multiply_##rest))

DEFINE_LEAF(1)
DEFINE_LEAF(2)
DEFINE_LEAF(3)
DEFINE_LEAF(4)
DEFINE_LEAF(5)
DEFINE_LEAF(6)
DEFINE_SPLIT(7, 4, 3)
DEFINE_SPLIT(8, 4, 4)
DEFINE_SPLIT(9, 5, 4)
DEFINE_SPLIT(10, 5, 5)
DEFINE_SPLIT(11, 6, 5)
DEFINE_SPLIT(12, 6, 6)
DEFINE_SPLIT(13, 7, 6)
DEFINE_SPLIT(14, 7, 7)
DEFINE_SPLIT(15, 8, 7)
DEFINE_SPLIT(16, 8, 8)

static __attribute__((noinline)) void multiply_large(limb *product, const limb *a, const limb *b,
                                                     size_t n, limb *scratch) {
    split(product, a, b, n, scratch, clmul_multiply, clmul_multiply);
}

void clmul_multiply(limb *product, const limb *a, const limb *b, size_t n, limb *scratch) {
    static multiplier *const small[] = {
        multiply_1,  multiply_2,  multiply_3,  multiply_4,  multiply_5,  multiply_6,
        multiply_7,  multiply_8,  multiply_9,  multiply_10, multiply_11, multiply_12,
        multiply_13, multiply_14, multiply_15, multiply_16,
    };

    (n <= sizeof small / sizeof *small ? small[n - 1] : multiply_large)(product, a, b, n, scratch);
}

void clmul_reduce(limb *out, const limb *product, size_t r) {
    const size_t limbs = CLMUL_LIMBS(r), last_word = r / 64 % LIMB_WORDS, used = r % 64;
    const limb *const from_r = (const limb *)((const uint8_t *)product + r / 64 * 8);
    const limb *const after = (const limb *)((const uint8_t *)from_r + 8);
    limb mask = {0};

    for (size_t i = 0; i < limbs; i++) {
        out[i] = product[i] ^ from_r[i] >> used ^ after[i] << (64 - used);
    }
    for (size_t i = 0; i <= last_word; i++) {
        mask[i] = i < last_word ? UINT64_MAX : (UINT64_C(1) << used) - 1;
    }
    out[limbs - 1] &= mask;
}
