#include "sums.h"

#include "fields.h"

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

void add_encoded(packed_sum *sum, const uint8_t a[MLKEM_POLY_BYTES], const poly *b) {
    uint32_t pairs[32];

    for (unsigned first = 0; first < QUADS; first += 16) {
#pragma GCC unroll 2
        for (unsigned i = 0; i < 32; i += 4, a += 12) {
            decode_eight(pairs + i, a);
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
