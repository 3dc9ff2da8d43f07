/* The part of kernel_test.c for the backend on words, on inputs that no hash would give it. */
#include "keccakf1600.h"
#include "noise.h"
#include "plain.h"

static int test_noise_extremes(void) {
    poly small, f;

    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        noise e = {{0}};

        fill(&small, -3, 3, pattern);
        for (unsigned i = 0; i < MLKEM_N; i++) {
            e.word[i / 8] |= (uint32_t)(small.c[i] + NOISE_BIAS) << (i % 2 * 16 + i % 8 / 2 * 4);
        }
        ring_element expected = plain(&small);
        ring_ntt(&expected);
        ntt_of_noise(&f, &e);
        CHECK(is_within(&f, MLKEM_NTT_BOUND) && equal(plain(&f), expected));

        /* The last six layers alone, at their bound: the same residues must give the same. */
        const int bound = INT16_MAX - 6 * MLKEM_CENTRED;
        fill(&f, -bound, bound, pattern);
        for (unsigned i = 0; i < MLKEM_N; i++) {
            small.c[i] = (int16_t)residue(f.c[i]);
        }
        finish_ntt(&f);
        finish_ntt(&small);
        CHECK(is_within(&small, Q + 6 * MLKEM_CENTRED) && equal(plain(&f), plain(&small)));
    }
    return 1;
}

/* Blocks in which all, none or some candidates pass, by a hair or by far. */
static int test_candidates(void) {
    uint8_t bytes[MLKEM_POLY_BYTES];
    int16_t taken[8 * GROUP_CANDIDATES];
    ring_element numbers;
    poly f;

    for (unsigned round = 0; round < 14 * PATTERNS; round++) {
        const unsigned groups = 1 + round % 7, wanted = 1 + draw() % (7 * GROUP_CANDIDATES);
        uint64_t state[KECCAKF1600_LANES] = {0};
        unsigned count = 0;

        fill(&f, round % 2 ? Q - 1 : 0, round % 2 ? Q : 4095, round / 14);
        memcpy(numbers.c, f.c, sizeof f.c);
        ring_byte_encode(bytes, &numbers, 12);
        KeccakF1600_StateXORBytes(state, bytes, 0, SHAKE128_RATE);
        memset(taken, 0xff, sizeof taken);
        const int16_t *end = take_candidates(taken, taken + wanted, state, groups);
        for (unsigned i = 0; i < groups * GROUP_CANDIDATES && count < wanted; i++) {
            CHECK(f.c[i] >= Q || taken[count++] == f.c[i]);
        }
        CHECK(count < wanted ? end == taken + count : end >= taken + wanted);
        CHECK(end < taken + wanted + GROUP_CANDIDATES &&
              taken[wanted + GROUP_CANDIDATES - 1] == -1);
    }
    return 1;
}
