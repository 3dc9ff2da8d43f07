/* The primitives that work on the Cortex-M4's bit-interleaved Keccak state as it is. */
#include "ct.h"
#include "keccak_interleaved.h"
#include "keccakf1600.h"
#include "pairs.h"
#include "primitives.h"

void start_sponge(uint64_t state[25], const uint8_t seed[MLKEM_SEED_BYTES], uint32_t tail,
                  unsigned rate) {
    keccak_lane *const lanes = (keccak_lane *)state;
    volatile keccak_lane *const cleared = lanes; /* or the loop becomes a slower call of memset */

#pragma GCC unroll 25
    for (unsigned i = 0; i < KECCAKF1600_LANES; i++) {
        cleared[i].even = 0;
        cleared[i].odd = 0;
    }
    lanes[MLKEM_SEED_BYTES / 8] = keccak_short_lane(tail);
    lanes[rate / 8 - 1].odd = KECCAK_LAST_BIT;
    KeccakF1600_StateXORBytes(state, seed, 0, MLKEM_SEED_BYTES);
}

/* A coefficient is b0 + b1 - b2 - b3. The even word holds its b0 and b2, and the odd word b1 and b3
 * in the same places, so the sums need no de-interleaving. */
void narrow_noise(noise *out, uint64_t state[25]) {
    const keccak_lane *lane = (const keccak_lane *)state;
    const uint32_t bits = ct_barrier(0x55555555), twos = ct_barrier(0x33333333); /* in registers */
    const uint32_t bias = NOISE_BIAS * 0x11111111u;

#pragma GCC unroll 2
    for (uint32_t *word = out->word; word != out->word + MLKEM_N / 8; word += 2, lane++) {
        const uint32_t plus = (lane->even & bits) + (lane->odd & bits);
        const uint32_t minus = (lane->even >> 1 & bits) + (lane->odd >> 1 & bits);
        const uint32_t firsts = bias + (plus & twos) - (minus & twos);
        const uint32_t seconds = bias + (plus >> 2 & twos) - (minus >> 2 & twos);

        word[0] = low_halves(firsts, seconds);
        word[1] = high_halves(firsts, seconds);
    }
}
