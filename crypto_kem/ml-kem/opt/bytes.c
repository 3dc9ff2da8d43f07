/* The kernels that turn polynomials into bytes and back. */
#include "ct.h"
#include "fields.h"
#include "primitives.h"

#define PAIRS (MLKEM_N / 2)

/* The pairs in one round of a loop over fields of d bits. They fill whole words. */
#define STEP(d) ((d) % 2 ? 16 : 8)

/* The residue of x in [0, q) is MLKEM_CENTRED more than the centred residue of x - MLKEM_CENTRED.
 */
void encode_ntt(uint8_t bytes[MLKEM_POLY_BYTES], const poly *f) {
    const uint32_t less = 0 - (FRACTION(MLKEM_CENTRED) >> 16),
                   more = MLKEM_CENTRED << 16 | ONE_HALF;

    for (const pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += 8, bytes += 24) {
        uint32_t word = 0, held[4];

#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            const uint32_t x = next_pair(held, pair, i);
            const uint32_t low =
                low_by_low_add(word_by_low_add(FRACTION(1), x, less), MLKEM_Q, more);
            const uint32_t high =
                low_by_low_add(word_by_high_add(FRACTION(1), x, less), MLKEM_Q, more);

            write_field(bytes, &word, 2 * i, 12, low >> 16);
            write_field(bytes, &word, 2 * i + 1, 12, high >> 16);
        }
    }
}

void decode_ntt(poly *f, const uint8_t bytes[MLKEM_POLY_BYTES]) {
#pragma GCC unroll 4
    for (pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += 4, bytes += 12) {
        decode_eight(pair, bytes);
    }
}

/* The bit above each of the four numbers in 48 bits. */
#define ABOVE UINT64_C(0x1001001001000)

/* Adds 4096 - q to each number. The lowest that is q or more carries into the bit above it. The
 * addend has ones in all those places, so they flip unless a carry arrives. */
PAIR_INLINE uint64_t flips(uint64_t numbers) {
    return (numbers + ((4096 - MLKEM_Q) * (ABOVE >> 12) | ABOVE)) ^ numbers;
}

int is_reduced(const uint8_t bytes[MLKEM_K * MLKEM_POLY_BYTES]) {
    uint64_t flipped = ABOVE;

#pragma GCC unroll 2
    for (const uint8_t *at = bytes; at != bytes + MLKEM_K * MLKEM_POLY_BYTES; at += 12) {
        const uint64_t a = load_le32(at), b = load_le32(at + 4), c = load_le32(at + 8);

        flipped &= flips(b << 32 | a) & flips(c << 16 | b >> 16);
    }
    return flipped == ABOVE;
}

/* Compress_d of either half of a pair, for any coefficient x and d <= 11. The product is
 * x 2^26 / q, with an error below |x| 2^-17 <= 1/4. Bits 26 - d to 25 are x 2^d / q mod 2^d. The
 * error cannot change their rounding, since a tie is at least 2^(26 - d) / 2q > 4 away. */
PAIR_INLINE uint32_t compressed(uint32_t pair, unsigned half, unsigned d) {
    const uint32_t scale = (uint32_t)(((UINT64_C(1) << 42) + MLKEM_Q / 2) / MLKEM_Q);
    const uint32_t rounding = 1u << (25 - d);
    const uint32_t product =
        half ? word_by_high_add(scale, pair, rounding) : word_by_low_add(scale, pair, rounding);

    return product >> (26 - d) & ((1u << d) - 1);
}

/* Decompress_d of fields 2 i and 2 i + 1, as a pair in [0, q). With its constants hidden in
 * registers, each field takes one multiply-add. */
PAIR_INLINE uint32_t decompressed(const uint8_t *bytes, uint32_t *word, unsigned i, unsigned d) {
    const uint32_t scale = ct_barrier(MLKEM_Q << (16 - d)), half = ct_barrier(ONE_HALF);
    const uint32_t low = read_field(bytes, word, 2 * i, d);
    const uint32_t high = read_field(bytes, word, 2 * i + 1, d);

    return high_halves(low * scale + half, high * scale + half);
}

PAIR_INLINE void write_compressed(uint8_t *bytes, uint32_t *word, unsigned i, unsigned d,
                                  uint32_t pair) {
    write_field(bytes, word, 2 * i, d, compressed(pair, 0, d));
    write_field(bytes, word, 2 * i + 1, d, compressed(pair, 1, d));
}

void compress_u(uint8_t bytes[MLKEM_U_BYTES], const poly *f) {
    for (const pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += STEP(MLKEM_DU)) {
        uint32_t word = 0, held[4];

#pragma GCC unroll 16
        for (unsigned i = 0; i < STEP(MLKEM_DU); i++) {
            write_compressed(bytes, &word, i, MLKEM_DU, next_pair(held, pair, i));
        }
        bytes += STEP(MLKEM_DU) * MLKEM_DU / 4;
    }
}

void compress_v(uint8_t bytes[MLKEM_V_BYTES], const poly *f, const uint8_t m[MLKEM_SEED_BYTES]) {
    const uint32_t half_q = ct_barrier((MLKEM_Q + 1) / 2); /* hidden, so that no branch is made */

    for (const pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += 16) {
        const uint32_t bits = load_le32(m);
        const uint32_t halves[2] = {low_halves(bits, bits >> 1), high_halves(bits, bits >> 1)};
        uint32_t word = 0, held[4];

#pragma GCC unroll 16
        for (unsigned i = 0; i < 16; i++) {
            const uint32_t two_bits = halves[i / 8] >> 2 * (i % 8) & BOTH(1);

            write_compressed(bytes, &word, i, MLKEM_DV,
                             pair_add(next_pair(held, pair, i), two_bits * half_q));
        }
        bytes += 4 * MLKEM_DV;
        m += 4;
    }
}

void decompress_u_ntt(poly *f, const uint8_t bytes[MLKEM_U_BYTES]) {
    for (pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += STEP(MLKEM_DU)) {
        uint32_t word = 0;

#pragma GCC unroll 16
        for (unsigned i = 0; i < STEP(MLKEM_DU); i++) {
            pair[i] = decompressed(bytes, &word, i, MLKEM_DU);
        }
        bytes += STEP(MLKEM_DU) * MLKEM_DU / 4;
    }
    /* The NTT's first layer, whose zeta is 1729. */
    for (pair_word *low = f->pair; low != f->pair + PAIRS / 2; low += 4) {
        uint32_t a[4], b[4];

        load_four(a, low);
        load_four(b, low + PAIRS / 2);
#pragma GCC unroll 4
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t product = pair_times(b[i], FRACTION(1729));

            low[i] = pair_add(a[i], product);
            low[i + PAIRS / 2] = pair_sub(a[i], product);
        }
    }
    finish_ntt(f);
}

void recover_message(uint8_t m[MLKEM_SEED_BYTES], const uint8_t v[MLKEM_V_BYTES], const poly *f) {
    for (const pair_word *pair = f->pair; pair != f->pair + PAIRS; pair += 16) {
        uint32_t read = 0, written = 0, held[4];

#pragma GCC unroll 16
        for (unsigned i = 0; i < 16; i++) {
            write_compressed(
                m, &written, i, 1,
                pair_sub(decompressed(v, &read, i, MLKEM_DV), next_pair(held, pair, i)));
        }
        v += 4 * MLKEM_DV;
        m += 4;
    }
}

uint32_t difference_of(const uint8_t *a, const uint8_t *b, size_t count) {
    uint32_t difference = 0;

    for (const uint8_t *end = a + count; a != end; a += 16, b += 16) {
        uint32_t x[4], y[4];

        load_four(x, a);
        load_four(y, b);
        difference |= (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]);
    }
    return difference;
}
