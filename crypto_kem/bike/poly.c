#include "poly.h"

#include "byte_order.h" /* refuses a big-endian core */
#include "ring/bits.h"

void unpack(poly *out, const uint8_t in[BIKE_BYTES]) {
    memcpy(out->w, in, BIKE_BYTES);
    memset((uint8_t *)out->w + BIKE_BYTES, 0, sizeof *out - BIKE_BYTES);
    out->w[0] ^= out->w[LAST_WORD] >> LAST_BITS;
    out->w[LAST_WORD] &= LAST_MASK;
}

void poly_add(poly *restrict out, const poly *restrict a) {
    for (size_t i = 0; i < sizeof out->w / sizeof *out->w; i++) {
        out->w[i] ^= a->w[i];
    }
}
