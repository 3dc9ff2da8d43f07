/* Polynomials as bytes, a word at a time. A group is the fewest coefficients that fill whole words.
 * The loop over a group is unrolled, so that every shift is a constant.
 *
 * Both directions read before they write, and go upwards. So a polynomial can be packed into its
 * own start, and unpacked from its own end. */
#include "byte_order.h"
#include "rounding.h"

#define T0_LIMIT (1 << (MLDSA_D - 1))
#define GROUP(bits) (32 / ((bits) & -(bits)))

/* Packs `value`, an expression in the index n whose result is below 2^bits. */
#define PACK(out, bits, value)                                                                     \
    for (size_t first = 0; first < N; first += GROUP(bits)) {                                      \
        uint32_t word = 0;                                                                         \
        _Pragma("GCC unroll 32") for (size_t member = 0; member < GROUP(bits); member++) {         \
            const size_t n = first + member, shift = member * (bits) % 32;                         \
            const uint32_t field = (uint32_t)(value);                                              \
            word |= field << shift;                                                                \
            if (shift + (bits) >= 32) {                                                            \
                store_le32(out, word);                                                             \
                out += 4;                                                                          \
                word = field >> 1 >> (31 - shift);                                                 \
            }                                                                                      \
        }                                                                                          \
    }

/* Runs `statement` for each index n and its `field`. */
#define UNPACK(in, bits, statement)                                                                \
    for (size_t first = 0; first < N; first += GROUP(bits)) {                                      \
        uint32_t word = 0;                                                                         \
        _Pragma("GCC unroll 32") for (size_t member = 0; member < GROUP(bits); member++) {         \
            const size_t n = first + member, shift = member * (bits) % 32;                         \
            uint32_t window = shift == 0 ? 0 : word >> shift;                                      \
            if (shift == 0 || shift + (bits) > 32) {                                               \
                word = load_le32(in);                                                              \
                in += 4;                                                                           \
                window |= word << (32 - shift) % 32;                                               \
            }                                                                                      \
            const int32_t field = (int32_t)(window & ((1u << (bits)) - 1));                        \
            statement;                                                                             \
        }                                                                                          \
    }

void pack_secret(uint8_t *out, const poly *s) {
    PACK(out, MLDSA_S_BITS, MLDSA_ETA - s->at[n])
}

__attribute__((noinline)) void unpack_secret(poly *s, const uint8_t *in) {
    UNPACK(in, MLDSA_S_BITS, s->at[n] = MLDSA_ETA - field)
}

void unpack_secret_pair(poly *pair, const uint8_t *s1, const uint8_t *s2) {
    unpack_secret(pair, s1);
    UNPACK(s2, MLDSA_S_BITS, pair->at[n] += (MLDSA_ETA - field) * (1 << PAIR_SHIFT))
}

/* With u = t + 2^(d-1) - 1, t1 is the high bits of u, and 2^(d-1) - t0 is its low bits inverted. */
void pack_t(uint8_t *t1, uint8_t *t0, poly *a, const poly *s2) {
#pragma GCC unroll 4
    for (size_t n = 0; n < N; n++) {
        a->at[n] = (int32_t)canonical(a->at[n] + s2->at[n]) + T0_LIMIT - 1;
    }
    PACK(t1, MLDSA_T1_BITS, a->at[n] >> MLDSA_D)
    PACK(t0, MLDSA_T0_BITS, ~a->at[n] & ((1 << MLDSA_D) - 1))
}

void unpack_t0(poly *t0, const uint8_t *in) {
    UNPACK(in, MLDSA_T0_BITS, t0->at[n] = T0_LIMIT - field)
}

void unpack_t1(poly *out, const uint8_t *in) {
    UNPACK(in, MLDSA_T1_BITS, out->at[n] = -(field << MLDSA_D))
}

void pack_z(uint8_t *out, const poly *z) {
    PACK(out, MLDSA_Z_BITS, MLDSA_GAMMA1 - z->at[n])
}

void unpack_z(poly *z, const uint8_t *in) {
    UNPACK(in, MLDSA_Z_BITS, z->at[n] = MLDSA_GAMMA1 - field)
}

void pack_w1(uint8_t *out, const poly *w) {
    PACK(out, MLDSA_W1_BITS, high_bits(w->at[n]))
}
