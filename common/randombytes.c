#include "randombytes_source.h"

static uint64_t counter;

/* SplitMix64's output function (Steele, Lea and Flood), a bijection. */
static uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    word = (word ^ word >> 27) * UINT64_C(0x94D049BB133111EB);
    return word ^ word >> 31;
}

static uint64_t next_word(void) {
    counter += UINT64_C(0x9E3779B97F4A7C15); /* 2^64 over the golden ratio */
    return scramble(counter);
}

static void built_in_source(uint8_t *out, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word = i % 8 == 0 ? next_word() : word >> 8;
        out[i] = (uint8_t)word;
    }
}

static randombytes_source *current_source = built_in_source;

void randombytes_use(randombytes_source *source) {
    current_source = source;
}

void randombytes_seed(const uint8_t *seed, size_t count) {
    counter = 0;
    for (size_t i = 0; i < count; i++) {
        counter = next_word() ^ seed[i];
    }
    current_source = built_in_source;
}

int randombytes(uint8_t *out, size_t count) {
    current_source(out, count);
    return 0;
}
