/* Plain arithmetic and test inputs, for the kernel tests. It shares no code with any backend. */
#ifndef OV_TESTS_PLAIN_H
#define OV_TESTS_PLAIN_H

#include "../kernels.h"
#include "xorshift.h"

/* SPARSE makes zero pivots and zero variables. */
typedef enum { RANDOM, ONES, ZERO, SPARSE, PATTERNS } pattern;

static inline void fill(void *memory, size_t bytes, pattern kind) {
    for (size_t i = 0; i < bytes; i++) {
        const uint32_t any = random_word();
        const int keep = kind == RANDOM || (kind == SPARSE && any >> 28 == 0);
        ((uint8_t *)memory)[i] = kind == ONES ? 0xFF : keep ? (uint8_t)any : 0;
    }
}

static inline uint32_t plain_multiply(uint32_t a, uint32_t b) {
    uint32_t product = 0;

    for (; b != 0; b >>= 1) {
        product ^= b & 1 ? a : 0;
        a = a << 1 >= OV_Q ? a << 1 ^ OV_Q ^ OV_POLYNOMIAL : a << 1;
    }
    return product;
}

static inline void plain_scale_add(uint8_t *out, const uint8_t *x, size_t bytes, uint32_t s) {
    for (size_t i = 0; s != 0 && i < bytes * 8 / OV_BITS; i++) {
        add_element(out, i, plain_multiply(get_element(x, i), s));
    }
}

/* Independent cells: a triangle with no zero on its diagonal, in reverse order so that pivots lie
 * far away, and then, for RANDOM, mixed. */
static inline void fill_independent(cell k[OV_M], pattern kind) {
    for (size_t j = 0; j < OV_M; j++) {
        cell any;
        fill(any, sizeof any, kind);
        memset(k[j], 0, OV_CELL);
        add_element(k[j], OV_M - 1 - j, 1 + random_word() % (OV_Q - 1));
        for (size_t i = OV_M - j; i < OV_M; i++) {
            add_element(k[j], i, get_element(any, i));
        }
    }
    for (size_t step = 0; kind == RANDOM && step < 8 * OV_M; step++) {
        const size_t to = step % OV_M, from = (to + 1 + random_word() % (OV_M - 1)) % OV_M;
        plain_scale_add(k[to], k[from], OV_CELL, random_word() % OV_Q);
    }
}

#endif
