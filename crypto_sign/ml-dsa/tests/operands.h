/* Polynomials at the limits of kernels.h, and ways to compare them. */
#ifndef MLDSA_TESTS_OPERANDS_H
#define MLDSA_TESTS_OPERANDS_H

#include "kernels.h"
#include "xorshift.h"

/* Patterns 0 to 7 take the high or low limit by that bit of the index, which makes one layer's
 * differences as large as they can be. */
enum { HIGHEST = 8, LOWEST, EITHER_LIMIT, RANDOM, PATTERNS };

static inline void fill_between(poly *a, int pattern, int32_t low, int32_t high) {
    for (size_t n = 0; n < N; n++) {
        const uint32_t random = random_word();
        const int is_high = pattern < HIGHEST         ? n >> pattern & 1
                            : pattern == EITHER_LIMIT ? random & 1
                                                      : pattern == HIGHEST;

        a->at[n] = pattern == RANDOM ? low + (int32_t)(random % (uint32_t)(high - low + 1))
                   : is_high         ? high
                                     : low;
    }
}

static inline void fill(poly *a, int pattern, int32_t limit) {
    fill_between(a, pattern, -limit, limit);
}

static inline int within(const poly *a, int32_t limit) {
    for (size_t n = 0; n < N; n++) {
        if (a->at[n] > limit || a->at[n] < -limit) {
            return 0;
        }
    }
    return 1;
}

static inline int congruent(const int32_t *a, const int32_t *b) {
    for (size_t n = 0; n < N; n++) {
        if ((a[n] % Q - b[n] % Q) % Q != 0) {
            return 0;
        }
    }
    return 1;
}

static inline poly reduced(const poly *a) {
    poly small;

    for (size_t n = 0; n < N; n++) {
        small.at[n] = a->at[n] % Q;
    }
    return small;
}

#endif
