/* The primitives that touch Keccak's state, for any layout of that state. */
#include "byte_order.h"
#include "keccakf1600.h"
#include "primitives.h"

void start_sponge(uint64_t state[25], const uint8_t seed[MLKEM_SEED_BYTES], uint32_t tail,
                  unsigned rate) {
    static const uint8_t last_lane[8] = {[7] = 0x80};
    uint8_t lane[8] = {0};

    store_le32(lane, tail);
    memset(state, 0, 8 * KECCAKF1600_LANES);
    KeccakF1600_StateXORBytes(state, seed, 0, MLKEM_SEED_BYTES);
    KeccakF1600_StateXORBytes(state, lane, MLKEM_SEED_BYTES, 8);
    KeccakF1600_StateXORBytes(state, last_lane, rate - 8, 8);
}

int16_t *take_candidates(int16_t *next, const int16_t *end, uint64_t *lanes, unsigned groups) {
    uint8_t bytes[7 * 24];

    KeccakF1600_StateExtractBytes(lanes, bytes, 0, 24 * groups);
    for (const uint8_t *c = bytes; c != bytes + 24 * groups && next != end; c += 3) {
        const int16_t first = (int16_t)(c[0] | (c[1] & 15) << 8);
        const int16_t second = (int16_t)(c[1] >> 4 | c[2] << 4);

        *next = first;
        next += first < MLKEM_Q;
        if (next != end) {
            *next = second;
            next += second < MLKEM_Q;
        }
    }
    return next;
}

/* Exchanges the bits under the mask with those `distance` places higher. */
static uint32_t exchange(uint32_t word, uint32_t mask, unsigned distance) {
    const uint32_t changed = (word ^ word >> distance) & mask;

    return word ^ changed ^ changed << distance;
}

void narrow_noise(noise *out, uint64_t state[25]) {
    KeccakF1600_StateExtractBytes(state, (uint8_t *)out, 0, sizeof *out);
    for (unsigned i = 0; i < MLKEM_N / 8; i++) {
        const uint32_t sums = (out->word[i] & 0x55555555) + (out->word[i] >> 1 & 0x55555555);
        const uint32_t in_order =
            NOISE_BIAS * 0x11111111u + (sums & 0x33333333) - (sums >> 2 & 0x33333333);

        out->word[i] = exchange(exchange(in_order, 0x00f000f0, 4), 0x0000ff00, 8);
    }
}
