#include "leaf.h"

#include "vectors.h"

#define PIECES 8
#define POINTS 27
#define LANES 16
#define BASE (PIECE_BYTES == 24 ? 12 : 10)

/* ---- A product in each lane ---- */

INLINE void schoolbook(uint8x16_t *c, const uint8x16_t *a, const uint8x16_t *b, size_t n) {
    uint8x16_t carry = ZEROS;

    UNROLLED for (size_t k = 0; k < 2 * n - 1; k++) {
        uint8x16_t low = ZEROS, high = ZEROS;

        UNROLLED for (size_t i = 0; i < n; i++) {
            if (i <= k && k - i < n) {
                low ^= low_products(a[i], b[k - i]);
                high ^= high_products(a[i], b[k - i]);
            }
        }
        c[k] = vuzp1q_u8(low, high) ^ carry;
        carry = vuzp2q_u8(low, high);
    }
    c[2 * n - 1] = carry;
}

static void lane_products(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n) {
    enum { H = BASE / 2 };
    uint8x16_t x[BASE], y[BASE], sx[H], sy[H], p[2 * BASE], m[BASE];

    (void)n;
    UNROLLED for (size_t i = 0; i < BASE; i++) {
        x[i] = vld1q_u8((const uint8_t *)a + 16 * i);
        y[i] = vld1q_u8((const uint8_t *)b + 16 * i);
    }
    UNROLLED for (size_t i = 0; i < H; i++) {
        sx[i] = x[i] ^ x[H + i];
        sy[i] = y[i] ^ y[H + i];
    }
    schoolbook(p, x, y, H);
    schoolbook(p + BASE, x + H, y + H, H);
    schoolbook(m, sx, sy, H);
    UNROLLED for (size_t i = 0; i < H; i++) {
        const uint8x16_t shared = p[H + i] ^ p[2 * H + i];
        p[H + i] = shared ^ p[i] ^ m[i];
        p[2 * H + i] = shared ^ p[3 * H + i] ^ m[H + i];
    }
    UNROLLED for (size_t i = 0; i < 2 * BASE; i++) {
        vst1q_u8((uint8_t *)product + 16 * i, p[i]);
    }
}

/* ---- Into lanes and back, eight bytes of every piece at a time ---- */

INLINE void transpose(uint8x16_t v[LANES]) {
    UNROLLED for (size_t round = 0; round < 4; round++) {
        const size_t span = 8 >> round;

        UNROLLED for (size_t i = 0; i < LANES; i++) {
            if (!(i & span)) {
                const uint8x16_t first = vzip1q_u8(v[i], v[i + span]);

                v[i + span] = vzip2q_u8(v[i], v[i + span]);
                v[i] = first;
            }
        }
    }
}

/* Digit k of a point's number in base 3 says what round k takes: low, both or high. */
INLINE size_t point_of(size_t piece) {
    return 2 * (piece % 2 + 3 * (piece / 2 % 2) + 9 * (piece / 4));
}

/* The operands' column goes to bytes 0 to 7 of a, and of b after it, in both batches of lanes. */
INLINE void evaluate(uint8x16_t (*batches)[2 * PIECE_BYTES], size_t column, const uint8_t *a,
                     const uint8_t *b) {
    uint8x16_t v[2 * LANES];

    UNROLLED for (size_t i = 0; i < 2 * LANES; i++) {
        v[i] = ZEROS;
    }
    UNROLLED for (size_t i = 0; i < PIECES; i++) {
        const size_t at = PIECE_BYTES * i + column;
        v[point_of(i)] = vcombine_u8(vld1_u8(a + at), vld1_u8(b + at));
    }
    UNROLLED for (size_t round = 0; round < 3; round++) {
        const size_t weight = round == 0 ? 1 : round == 1 ? 3 : 9;

        UNROLLED for (size_t i = 0; i < POINTS; i++) {
            if (i / weight % 3 == 1) {
                v[i] = v[i - weight] ^ v[i + weight];
            }
        }
    }
    UNROLLED for (size_t batch = 0; batch < 2; batch++) {
        transpose(v + LANES * batch);
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            batches[batch][i / 8 * PIECE_BYTES + column + i % 8] = v[LANES * batch + i];
        }
    }
}

/* Three polynomials of n terms, `stride` apart, become the one of 2n + 1 that they are the low,
 * middle and high products of. */
INLINE void join(uint8x16_t *v, size_t n, size_t stride) {
    uint8x16_t sum[2 * PIECES];

    UNROLLED for (size_t i = 0; i < 2 * n + 1; i++) {
        sum[i] = i < n ? v[i] : i > n ? v[2 * stride + i - n - 1] : ZEROS;
    }
    UNROLLED for (size_t i = 0; i < n; i++) {
        sum[(n + 1) / 2 + i] ^= v[i] ^ v[stride + i] ^ v[2 * stride + i];
    }
    UNROLLED for (size_t i = 0; i < 2 * n + 1; i++) {
        v[i] = sum[i];
    }
}

INLINE void interpolate(uint8_t *product, size_t column, uint8x16_t (*batches)[2 * PIECE_BYTES]) {
    uint8x16_t v[2 * LANES];

    UNROLLED for (size_t batch = 0; batch < 2; batch++) {
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            v[LANES * batch + i] = batches[batch][i / 8 * PIECE_BYTES + column + i % 8];
        }
        transpose(v + LANES * batch);
    }
    UNROLLED for (size_t i = 0; i < POINTS; i += 3) {
        join(v + i, 1, 1);
    }
    UNROLLED for (size_t i = 0; i < POINTS; i += 9) {
        join(v + i, 3, 3);
    }
    join(v, 7, 9);
    /* Each term is two pieces long, and its vector has a column of either. */
    UNROLLED for (size_t i = 0; i < 2 * PIECES; i++) {
        const uint8x8_t low = vget_low_u8(i < 2 * PIECES - 1 ? v[i] : ZEROS);
        const uint8x8_t high = vget_high_u8(i > 0 ? v[i - 1] : ZEROS);

        vst1_u8(product + PIECE_BYTES * i + column, low ^ high);
    }
}

void vector_leaf(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n) {
    const karatsuba_leaf leaf = {lane_products, 4 * BASE, 4};
    /* Each batch's products take the place before its operands. */
    union {
        uint8x16_t v[3][2 * PIECE_BYTES];
        uint32_t w[3][8 * PIECE_BYTES];
    } places;
    _Alignas(16) uint32_t scratch[8 * (PIECE_BYTES - BASE)];

    (void)n;
#pragma GCC unroll 1
    for (size_t column = 0; column < PIECE_BYTES; column += 8) {
        evaluate(places.v + 1, column, (const uint8_t *)a, (const uint8_t *)b);
    }
    for (size_t batch = 0; batch < 2; batch++) {
        const uint32_t *const operands = places.w[batch + 1];

        karatsuba(places.w[batch], operands, operands + 4 * PIECE_BYTES, 4 * PIECE_BYTES, &leaf,
                  scratch);
    }
#pragma GCC unroll 1
    for (size_t column = 0; column < PIECE_BYTES; column += 8) {
        interpolate((uint8_t *)product, column, places.v);
    }
}
