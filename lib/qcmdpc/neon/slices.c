/* The SHA-384 of ParallelizedHash's slices, four at a time.
 *
 * NEON has no rotation, and the Cortex-A72 shifts vectors in only one pipe. So two slices share
 * the lanes of a vector, while two more run on the integer pipes. */
#include <arm_neon.h>

#include "byte_order.h"
#include "inner.h"

#define WAYS 4

typedef struct {
    uint64x2_t v;
    uint64_t x, y;
} wide;

#define EACH(a, op, b) ((wide){(a).v op(b).v, (a).x op(b).x, (a).y op(b).y})
#define ROTATE(a, n)                                                                               \
    ((wide){vsraq_n_u64((a).v << (64 - (n)), (a).v, n), (a).x >> (n) | (a).x << (64 - (n)),        \
            (a).y >> (n) | (a).y << (64 - (n))})
#define SHIFT(a, n) ((wide){(a).v >> (n), (a).x >> (n), (a).y >> (n)})

INLINED wide same(uint64_t value) {
    return (wide){vdupq_n_u64(value), value, value};
}

INLINED wide add(wide a, wide b) {
    return EACH(a, +, b);
}

INLINED wide xor3(wide a, wide b, wide c) {
    const wide ab = EACH(a, ^, b);
    return EACH(ab, ^, c);
}

INLINED wide choose(wide by, wide one, wide zero) {
    return (wide){vbslq_u64(by.v, one.v, zero.v), (by.x & one.x) ^ (~by.x & zero.x),
                  (by.y & one.y) ^ (~by.y & zero.y)};
}

INLINED wide majority(wide a, wide b, wide c) {
    const wide ab = EACH(a, ^, b), bc = EACH(b, ^, c), both = EACH(ab, &, bc);
    return EACH(both, ^, b);
}

INLINED uint64_t way_of(wide a, size_t way) {
    return (const uint64_t[WAYS]){a.v[0], a.v[1], a.x, a.y}[way];
}

INLINED void load_block(wide w[16], const uint8_t *in, size_t stride) {
    for (int t = 0; t < 16; t++, in += 8) {
        const uint8x16_t two = vcombine_u8(vld1_u8(in), vld1_u8(in + stride));
        w[t] = (wide){vreinterpretq_u64_u8(vrev64q_u8(two)), load_be64(in + 2 * stride),
                      load_be64(in + 3 * stride)};
    }
}

#include "slices.inc"
