#include "nistdrbg.h"

#include <string.h>

#define BLOCK_BYTES 16
#define KEY_BYTES 32
#define ROUNDS 14

static uint8_t sbox[256];
static uint8_t round_keys[(ROUNDS + 1) * BLOCK_BYTES];
static uint8_t counter[BLOCK_BYTES];

/* AES-256, in the terms of FIPS 197. */

static uint8_t xtime(uint8_t element) {
    return (uint8_t)(element << 1 ^ (element >> 7) * 0x1B);
}

static uint8_t affine_map(uint8_t element) {
    unsigned shifts = element ^ element << 1 ^ element << 2 ^ element << 3 ^ element << 4;
    return (uint8_t)(shifts ^ shifts >> 8 ^ 0x63);
}

/* x + 1 generates the field's 255 units, so its powers i and 255 - i are inverses. */
static void make_sbox(void) {
    uint8_t powers[256] = {1};
    for (int i = 1; i < 256; i++) {
        powers[i] = powers[i - 1] ^ xtime(powers[i - 1]);
    }
    sbox[0] = affine_map(0);
    for (int i = 0; i < 255; i++) {
        sbox[powers[i]] = affine_map(powers[255 - i]);
    }
}

static void expand_key(const uint8_t key[KEY_BYTES]) {
    uint8_t round_constant = 1;
    memcpy(round_keys, key, KEY_BYTES);
    for (size_t word = KEY_BYTES; word < sizeof round_keys; word += 4) {
        int rotate = word % KEY_BYTES == 0;
        int substitute = word % BLOCK_BYTES == 0;
        for (size_t i = 0; i < 4; i++) {
            uint8_t byte = round_keys[word - 4 + (i + rotate) % 4];
            round_keys[word + i] =
                round_keys[word - KEY_BYTES + i] ^ (substitute ? sbox[byte] : byte);
        }
        if (rotate) {
            round_keys[word] ^= round_constant;
            round_constant = xtime(round_constant);
        }
    }
}

static void substitute_and_shift_rows(uint8_t state[BLOCK_BYTES]) {
    uint8_t old[BLOCK_BYTES];
    memcpy(old, state, BLOCK_BYTES);
    for (int i = 0; i < BLOCK_BYTES; i++) {
        state[i] = sbox[old[(i + 4 * (i % 4)) % BLOCK_BYTES]];
    }
}

static void mix_columns(uint8_t state[BLOCK_BYTES]) {
    for (uint8_t *column = state; column < state + BLOCK_BYTES; column += 4) {
        uint8_t old[4];
        memcpy(old, column, 4);
        uint8_t sum = old[0] ^ old[1] ^ old[2] ^ old[3];
        for (int row = 0; row < 4; row++) {
            column[row] ^= sum ^ xtime(old[row] ^ old[(row + 1) % 4]);
        }
    }
}

static void add_round_key(uint8_t state[BLOCK_BYTES], int round) {
    for (int i = 0; i < BLOCK_BYTES; i++) {
        state[i] ^= round_keys[round * BLOCK_BYTES + i];
    }
}

static void encrypt_block(uint8_t state[BLOCK_BYTES]) {
    add_round_key(state, 0);
    for (int round = 1; round <= ROUNDS; round++) {
        substitute_and_shift_rows(state);
        if (round < ROUNDS) {
            mix_columns(state);
        }
        add_round_key(state, round);
    }
}

/* The generator. */

static void next_block(uint8_t block[BLOCK_BYTES]) {
    for (int i = BLOCK_BYTES - 1; i >= 0; i--) {
        if (++counter[i] != 0) {
            break;
        }
    }
    memcpy(block, counter, BLOCK_BYTES);
    encrypt_block(block);
}

static void update(const uint8_t data[NISTDRBG_SEED_BYTES]) {
    uint8_t fresh[NISTDRBG_SEED_BYTES];
    for (int i = 0; i < NISTDRBG_SEED_BYTES; i += BLOCK_BYTES) {
        next_block(fresh + i);
    }
    for (int i = 0; i < NISTDRBG_SEED_BYTES; i++) {
        fresh[i] ^= data[i];
    }
    expand_key(fresh);
    memcpy(counter, fresh + KEY_BYTES, BLOCK_BYTES);
}

static const uint8_t zeros[NISTDRBG_SEED_BYTES];

void nistdrbg_init(const uint8_t seed[NISTDRBG_SEED_BYTES]) {
    make_sbox();
    expand_key(zeros);
    memset(counter, 0, BLOCK_BYTES);
    update(seed);
}

void nistdrbg_generate(uint8_t *out, size_t count) {
    for (size_t done = 0; done < count; done += BLOCK_BYTES) {
        uint8_t block[BLOCK_BYTES];
        next_block(block);
        memcpy(out + done, block, count - done < BLOCK_BYTES ? count - done : BLOCK_BYTES);
    }
    update(zeros);
}
