#include "noise.h"

#include "byte_order.h"
#include "ct.h"
#include "fips202.h"
#include "keccakf1600.h"
#include "pairs.h"

PAIR_INLINE void start_prf(uint64_t state[25], const uint8_t *seed, unsigned nonce) {
    start_sponge(state, seed, nonce | SHAKE_SUFFIX << 8, SHAKE256_RATE);
    KeccakF1600_StatePermute(state);
}

void sample_eta2(noise *out, uint64_t state[25], const uint8_t *seed, unsigned nonce) {
    start_prf(state, seed, nonce);
    narrow_noise(out, state);
}

#if MLKEM_ETA1 == 3
/* Four coefficients from the low 24 bits, in the places of the first two pairs of a word. */
PAIR_INLINE uint32_t four_wide(uint32_t bits) {
    const uint32_t thirds = 0x249249, sixths = 0x1c71c7; /* every third bit; three of every six */
    const uint32_t sums = (bits & thirds) + (bits >> 1 & thirds) + (bits >> 2 & thirds);
    const uint32_t values = sums + NOISE_BIAS * 0x41041u - (sums >> 3 & sixths);
    const uint32_t spread = low_halves(values, values >> 6); /* at bits 0, 12, 16 and 28 */

    return (spread & BOTH(7)) | (spread >> 8 & BOTH(0x70));
}

void sample_eta1(noise *out, uint64_t state[25], const uint8_t *seed, unsigned nonce,
                 poly *scratch) {
    uint8_t *bytes = (uint8_t *)scratch;

    start_prf(state, seed, nonce);
    KeccakF1600_StateExtractBytes(state, bytes, 0, SHAKE256_RATE);
    KeccakF1600_StatePermute(state);
    KeccakF1600_StateExtractBytes(state, bytes + SHAKE256_RATE, 0, 64 * 3 - SHAKE256_RATE);
    for (unsigned i = 0; i < MLKEM_N / 8; i += 2, bytes += 12) {
        const uint32_t a = load_le32(bytes), b = load_le32(bytes + 4), c = load_le32(bytes + 8);

        out->word[i] = four_wide(a) | four_wide(a >> 24 | b << 8) << 8;
        out->word[i + 1] = four_wide(b >> 16 | c << 16) | four_wide(c >> 8) << 8;
    }
}
#else
void sample_eta1(noise *out, uint64_t state[25], const uint8_t *seed, unsigned nonce,
                 poly *scratch) {
    (void)scratch;
    sample_eta2(out, state, seed, nonce);
}
#endif

/* The first layer needs no reduction. With nibbles a and b in [0, 6] and zeta = 1729, it takes
 * a + zeta b and a + zeta (6 - b). An offset below q cancels the bias modulo q. No half is
 * negative, so plain arithmetic on words serves both halves. */
void ntt_of_noise(poly *f, const noise *e) {
    const uint32_t nibbles = ct_barrier(BOTH(15)); /* in a register, a mask shifts for free */
    const uint32_t zeta = ct_barrier(1729), offset = BOTH(2 * MLKEM_Q - NOISE_BIAS * (1 + 1729));

    for (unsigned i = 0; i < MLKEM_N / 16; i++) {
        const uint32_t low = e->word[i], high = e->word[i + MLKEM_N / 16];

#pragma GCC unroll 4
        for (unsigned j = 0; j < 4; j++) {
            const uint32_t a = (low >> 4 * j & nibbles) + offset, b = high >> 4 * j & nibbles;

            f->pair[4 * i + j] = a + zeta * b;
            f->pair[4 * i + j + MLKEM_N / 4] = a + zeta * ct_barrier(BOTH(6) - b);
        }
    }
    finish_ntt(f);
}

void add_noise(poly *f, const noise *e) {
    const uint32_t nibbles = ct_barrier(BOTH(15));

    for (unsigned i = 0; i < MLKEM_N / 8; i++) {
        const uint32_t word = e->word[i];
        uint32_t pairs[4];

        load_four(pairs, f->pair + 4 * i);
#pragma GCC unroll 4
        for (unsigned j = 0; j < 4; j++) {
            f->pair[4 * i + j] =
                pair_add(pair_sub(pairs[j], BOTH(NOISE_BIAS)), word >> 4 * j & nibbles);
        }
    }
}
