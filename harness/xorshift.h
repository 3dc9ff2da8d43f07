/* Repeatable inputs for a family's test programs. Each file that includes it has its own stream. */
#ifndef HARNESS_XORSHIFT_H
#define HARNESS_XORSHIFT_H

#include <stdint.h>

static inline uint32_t random_word(void) {
    static uint32_t state = 0x9E3779B9;

    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
}

#endif
