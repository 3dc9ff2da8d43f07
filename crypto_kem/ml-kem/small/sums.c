#include "sums.h"

#include "fields.h"
#include "zetas.h"

typedef struct {
    int32_t c[4];
} quad;

PAIR_INLINE int32_t signed_field(uint32_t word, unsigned first_bit) {
    return (int32_t)(word << (20 - first_bit)) >> 20;
}

/* The two words overlap, and each holds a pair. */
PAIR_INLINE quad load_quad(const uint8_t bytes[6]) {
    const uint32_t low = load_le32(bytes), high = load_le32(bytes + 2);

    return (quad){{signed_field(low, 0), signed_field(low, 12), signed_field(high, 8),
                   signed_field(high, 20)}};
}

/* Algorithm 12 on one pair, added to the old values. Returns the new ones in 24 bits. */
PAIR_INLINE uint32_t add_pair(const int32_t old[2], uint32_t a, uint32_t b, uint32_t gamma) {
    uint32_t even = (uint32_t)(old[0] * MLKEM_DOT_FACTOR_INVERSE);
    uint32_t odd = (uint32_t)(old[1] * MLKEM_DOT_FACTOR_INVERSE);

    even = low_by_low_add(a, b, high_by_high_add(a, times_q(word_by_high(gamma, b)), even));
    odd = crossed_add(a, b, odd);
    return (reduce_wide(even) >> 16 & 0xfff) | (reduce_wide(odd) >> 4 & 0xfff000);
}

void add_quads(packed_sum *sum, const uint32_t *a, const poly *b, unsigned first, unsigned count) {
    for (unsigned i = first; i != first + count; i++, a += 2) {
        const quad old = load_quad(sum->quad[i]);
        const uint32_t low = add_pair(old.c, a[0], b->pair[2 * i], zetas[64 + i]);
        const uint32_t high = add_pair(old.c + 2, a[1], b->pair[2 * i + 1], 0 - zetas[64 + i]);
        const uint16_t rest = (uint16_t)(high >> 8);

        store_le32(sum->quad[i], low | high << 24);
        memcpy(sum->quad[i] + 4, &rest, sizeof rest);
    }
}

void add_encoded(packed_sum *sum, const uint8_t a[MLKEM_POLY_BYTES], const poly *b) {
    uint32_t pairs[32];

    for (unsigned first = 0; first < QUADS; first += 16) {
#pragma GCC unroll 1
        for (unsigned i = 0; i < 32; i += 8, a += 24) {
            decode_group(pairs + i, a);
        }
        add_quads(sum, pairs, b, first, 16);
    }
}

PAIR_INLINE uint32_t pair_of(const int32_t c[2]) {
    return low_halves((uint32_t)c[0], (uint32_t)c[1]);
}

void unpack_sum(poly *f, const packed_sum *sum) {
    for (unsigned i = 0; i < QUADS; i++) {
        const quad value = load_quad(sum->quad[i]);

        f->pair[2 * i] = pair_of(value.c);
        f->pair[2 * i + 1] = pair_of(value.c + 2);
    }
}

void add_sum(poly *f, const packed_sum *sum) {
    const uint32_t factor = FRACTION(MLKEM_DOT_FACTOR_INVERSE);

    for (unsigned i = 0; i < QUADS; i++) {
        const quad value = load_quad(sum->quad[i]);

        f->pair[2 * i] = pair_add(f->pair[2 * i], pair_times(pair_of(value.c), factor));
        f->pair[2 * i + 1] = pair_add(f->pair[2 * i + 1], pair_times(pair_of(value.c + 2), factor));
    }
}
