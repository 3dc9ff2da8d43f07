/* Operands at the bounds of kernels.h, and their comparison with the arithmetic of `ref`. */
#ifndef MLKEM_PLAIN_H
#define MLKEM_PLAIN_H

#include "../ref/ring.c"
#include "check.h"
#include "pke.h"

#define PATTERNS 24

static uint32_t draw(void) {
    static uint32_t state = 1;

    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
}

static inline void draw_bytes(uint8_t *bytes, size_t count) {
    while (count--) {
        bytes[count] = (uint8_t)draw();
    }
}

/* Coefficients in [least, most]. Patterns 0 and 1 are all at one end, 2 to 9 change ends with one
 * bit of the index, up to 15 take either end at random, and the rest take any value. */
static void fill(poly *f, int least, int most, unsigned pattern) {
    for (unsigned i = 0; i < MLKEM_N; i++) {
        const unsigned end = pattern < 2 ? pattern : pattern < 10 ? i >> (pattern - 2) : draw();

        f->c[i] = (int16_t)(pattern >= 16 ? least + (int)(draw() % (unsigned)(most - least + 1))
                            : end & 1     ? least
                                          : most);
    }
}

static uint16_t residue(int32_t x) {
    return (uint16_t)((x % Q + Q) % Q);
}

static int is_within(const poly *f, int bound) {
    for (unsigned i = 0; i < MLKEM_N; i++) {
        CHECK(-bound <= f->c[i] && f->c[i] <= bound);
    }
    return 1;
}

static ring_element plain(const poly *f) {
    ring_element result;

    for (unsigned i = 0; i < MLKEM_N; i++) {
        result.c[i] = residue(f->c[i]);
    }
    return result;
}

/* order.c[i] is the standard's index of what an NTT of the backend holds at place i. */
static poly order;

static int test_order(void) {
    uint8_t bytes[MLKEM_POLY_BYTES], seen[MLKEM_N] = {0};
    ring_element indices;

    for (uint16_t i = 0; i < MLKEM_N; i++) {
        indices.c[i] = i;
    }
    ring_byte_encode(bytes, &indices, 12);
    decode_ntt(&order, bytes);
    for (unsigned i = 0; i < MLKEM_N; i++) {
        CHECK(order.c[i] >= 0 && order.c[i] < MLKEM_N && !seen[order.c[i]]++);
    }
    return 1;
}

static ring_element plain_ntt(const poly *f) {
    ring_element result;

    for (unsigned i = 0; i < MLKEM_N; i++) {
        result.c[order.c[i]] = residue(f->c[i]);
    }
    return result;
}

static ring_element scaled(ring_element f, int factor) {
    for (unsigned i = 0; i < MLKEM_N; i++) {
        f.c[i] = residue(f.c[i] * factor);
    }
    return f;
}

static int equal(ring_element f, ring_element g) {
    return memcmp(&f, &g, sizeof f) == 0;
}

#endif
