/* Polynomials as bytes. Both directions read before they write, and go upwards. So w1 can be packed
 * into the start of its polynomial, and z can be unpacked from the end of its own. */
#include "lanes.h"

#define T0_LIMIT (1 << (MLDSA_D - 1))

/* The low 16 bits of eight coefficients. */
NEON_INLINE uint16x8_t narrow(int32x4_t first, int32x4_t second) {
    return vuzp1q_u16((uint16x8_t)first, (uint16x8_t)second);
}

NEON_INLINE void put_octet(poly *a, size_t n, int16x8_t x) {
    put(a, n, vmovl_s16(vget_low_s16(x)));
    put(a, n + 4, vmovl_high_s16(x));
}

NEON_INLINE int16x8_t secret_octet(const uint8_t *in, size_t n) {
    return MLDSA_ETA - (int16x8_t)load_octet(in, n, MLDSA_S_BITS);
}

void pack_secret(uint8_t *out, const poly *s) {
    EACH_OCTET(n) {
        store_octet(out, n, MLDSA_S_BITS, MLDSA_ETA - narrow(get(s, n), get(s, n + 4)));
    }
}

void unpack_secret(poly *s, const uint8_t *in) {
    EACH_OCTET(n) {
        put_octet(s, n, secret_octet(in, n));
    }
}

/* Even a malformed key's coefficients are at least -11, so a pair fits in 16 bits. */
void unpack_secret_pair(poly *pair, const uint8_t *s1, const uint8_t *s2) {
    EACH_OCTET(n) {
        put_octet(pair, n, secret_octet(s1, n) + secret_octet(s2, n) * (1 << PAIR_SHIFT));
    }
}

/* With u = t + 2^(d-1) - 1, t1 is the high bits of u, and 2^(d-1) - t0 is its low bits inverted. */
void pack_t(uint8_t *t1, uint8_t *t0, poly *a, const poly *s2) {
    EACH_OCTET(n) {
        const int32x4_t first = canonical_lanes(get(a, n) + get(s2, n)) + (T0_LIMIT - 1);
        const int32x4_t second = canonical_lanes(get(a, n + 4) + get(s2, n + 4)) + (T0_LIMIT - 1);

        store_octet(t1, n, MLDSA_T1_BITS, narrow(first >> MLDSA_D, second >> MLDSA_D));
        store_octet(t0, n, MLDSA_T0_BITS, ~narrow(first, second) & ((1 << MLDSA_D) - 1));
    }
}

void unpack_t0(poly *t0, const uint8_t *in) {
    EACH_OCTET(n) {
        put_octet(t0, n, T0_LIMIT - (int16x8_t)load_octet(in, n, MLDSA_T0_BITS));
    }
}

void unpack_t1(poly *out, const uint8_t *in) {
    EACH_OCTET(n) {
        const int16x8_t t1 = (int16x8_t)load_octet(in, n, MLDSA_T1_BITS);

        put(out, n, vmull_n_s16(vget_low_s16(t1), -(1 << MLDSA_D)));
        put(out, n + 4, vmull_high_n_s16(t1, -(1 << MLDSA_D)));
    }
}

void pack_z(uint8_t *out, const poly *z) {
    EACH_QUAD(n) {
        store_quad(out, n, MLDSA_Z_BITS, (uint32x4_t)(MLDSA_GAMMA1 - get(z, n)));
    }
}

void unpack_z(poly *z, const uint8_t *in) {
    EACH_QUAD(n) {
        put(z, n, MLDSA_GAMMA1 - (int32x4_t)load_quad(in, n, MLDSA_Z_BITS));
    }
}

void pack_w1(uint8_t *out, const poly *w) {
    EACH_OCTET(n) {
        store_octet(out, n, MLDSA_W1_BITS,
                    narrow(high_lanes(get(w, n)), high_lanes(get(w, n + 4))));
    }
}
