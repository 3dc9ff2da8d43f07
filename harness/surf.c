#include "surf.h"

#define BLOCK_WORDS 8
#define STATE_WORDS 12

/* The first 32 decimal digits of pi. */
static const uint8_t key[32] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3,
                                2, 3, 8, 4, 6, 2, 6, 4, 3, 3, 8, 3, 2, 7, 9, 5};

static void make_block(uint32_t block[BLOCK_WORDS], uint64_t number) {
    static const uint8_t rotations[4] = {5, 7, 9, 13};
    uint32_t state[STATE_WORDS] = {(uint32_t)number, (uint32_t)(number >> 32)};
    for (int i = 0; i < STATE_WORDS; i++) {
        state[i] ^= key[STATE_WORDS + i];
    }
    for (int i = 0; i < BLOCK_WORDS; i++) {
        block[i] = key[2 * STATE_WORDS + i];
    }
    for (uint32_t round = 1; round <= 32; round++) {
        for (int i = 0; i < STATE_WORDS; i++) {
            uint32_t previous = state[(i + STATE_WORDS - 1) % STATE_WORDS];
            uint32_t rotated = previous << rotations[i % 4] | previous >> (32 - rotations[i % 4]);
            state[i] += ((previous ^ key[i]) + round * 0x9E3779B9u) ^ rotated;
        }
        if (round % 16 == 0) {
            for (int i = 0; i < BLOCK_WORDS; i++) {
                block[i] ^= state[STATE_WORDS - BLOCK_WORDS + i];
            }
        }
    }
}

void surf_generate(uint8_t *out, size_t count) {
    static uint32_t block[BLOCK_WORDS];
    static uint64_t position;
    for (size_t i = 0; i < count; i++, position++) {
        if (position % BLOCK_WORDS == 0) {
            make_block(block, position / BLOCK_WORDS + 1);
        }
        out[i] = (uint8_t)block[BLOCK_WORDS - 1 - position % BLOCK_WORDS];
    }
}
