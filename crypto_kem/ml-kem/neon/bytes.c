/* Compression and encoding (section 4.2.1), eight coefficients at a time. */
#include "bit_fields.h"
#include "kernels.h"
#include "ntt.h"

#define KEY_BITS 12
#define EACH_OCTET(n) _Pragma("GCC unroll 4") for (size_t n = 0; n < MLKEM_N; n += 8)

/* x mod q, for any x. With 10 = round(2^15 / q), the remainder r is within 0.66 q. Read as
 * unsigned, the lesser of r and r + q is the one in [0, q). */
NEON_INLINE uint16x8_t canonical(int16x8_t x) {
    const uint16x8_t r = (uint16x8_t)vmlsq_n_s16(x, vqrdmulhq_n_s16(x, 10), MLKEM_Q);

    return vminq_u16(r, r + MLKEM_Q);
}

/* round(2^d x / q) mod 2^d, for any x and d <= 11. The reciprocal's error moves the quotient by at
 * most 2^15 / 2^32, and the quotient is at least 1 / (2 q) away from a tie. */
NEON_INLINE uint16x8_t compress(int16x8_t x, unsigned d) {
    const int32_t reciprocal = (int32_t)(((UINT64_C(1) << (31 + d)) + MLKEM_Q / 2) / MLKEM_Q);
    const int32x4_t low = vqrdmulhq_n_s32(vmovl_s16(vget_low_s16(x)), reciprocal);
    const int32x4_t high = vqrdmulhq_n_s32(vmovl_high_s16(x), reciprocal);

    return vuzp1q_u16((uint16x8_t)low, (uint16x8_t)high) & (uint16_t)((1u << d) - 1);
}

/* round(q y / 2^d), for y < 2^d. */
NEON_INLINE int16x8_t decompress(uint16x8_t y, unsigned d) {
    return vqrdmulhq_n_s16((int16x8_t)(y << (uint16_t)(15 - d)), MLKEM_Q);
}

void encode_ntt(uint8_t bytes[MLKEM_POLY_BYTES], const poly *f) {
    EACH_OCTET(n) {
        store_octet(bytes, n, KEY_BITS, canonical(vld1q_s16(&f->c[n])));
    }
}

void decode_ntt(poly *f, const uint8_t bytes[MLKEM_POLY_BYTES]) {
    EACH_OCTET(n) {
        vst1q_s16(&f->c[n], (int16x8_t)load_octet(bytes, n, KEY_BITS));
    }
}

int is_reduced(const uint8_t bytes[MLKEM_K * MLKEM_POLY_BYTES]) {
    uint16x8_t largest = {0};

    for (size_t j = 0; j < MLKEM_K; j++) {
        EACH_OCTET(n) {
            largest = vmaxq_u16(largest, load_octet(bytes + j * MLKEM_POLY_BYTES, n, KEY_BITS));
        }
    }
    return vmaxvq_u16(largest) < MLKEM_Q;
}

void compress_u(uint8_t bytes[MLKEM_U_BYTES], const poly *f) {
    EACH_OCTET(n) {
        store_octet(bytes, n, MLKEM_DU, compress(vld1q_s16(&f->c[n]), MLKEM_DU));
    }
}

void compress_v(uint8_t bytes[MLKEM_V_BYTES], const poly *f, const uint8_t m[MLKEM_SEED_BYTES]) {
    EACH_OCTET(n) {
        const uint16x8_t ones = vtstq_u16((uint16x8_t)vld1q_dup_u8(&m[n / 8]), lane_bits());
        const int16x8_t v = vld1q_s16(&f->c[n]) + ((int16x8_t)ones & (MLKEM_Q + 1) / 2);

        store_octet(bytes, n, MLKEM_DV, compress(v, MLKEM_DV));
    }
}

void decompress_u_ntt(poly *f, const uint8_t bytes[MLKEM_U_BYTES]) {
    EACH_OCTET(n) {
        vst1q_s16(&f->c[n], decompress(load_octet(bytes, n, MLKEM_DU), MLKEM_DU));
    }
    ntt(f, f);
}

void recover_message(uint8_t m[MLKEM_SEED_BYTES], const uint8_t v[MLKEM_V_BYTES], const poly *f) {
    EACH_OCTET(n) {
        const int16x8_t w = decompress(load_octet(v, n, MLKEM_DV), MLKEM_DV) - vld1q_s16(&f->c[n]);

        m[n / 8] = (uint8_t)vaddvq_u16(compress(w, 1) * lane_bits());
    }
}

uint32_t difference_of(const uint8_t *a, const uint8_t *b, size_t count) {
    uint8x16_t difference = {0};

    for (size_t at = 0; at < count; at += 32) {
        difference |=
            (vld1q_u8(a + at) ^ vld1q_u8(b + at)) | (vld1q_u8(a + at + 16) ^ vld1q_u8(b + at + 16));
    }
    return vmaxvq_u32((uint32x4_t)difference);
}
