#include "hints.h"

#include "ct.h"
#include "rounding.h"

void encode_hints(uint8_t *encoded, const hint_bits h[K]) {
    size_t count = 0;

    crypto_declassify(h, K * sizeof *h); /* it is part of the signature */
    memset(encoded, 0, MLDSA_OMEGA);
    for (size_t i = 0; i < K; i++) {
        for (size_t word = 0; word < N / 32; word++) {
            for (uint32_t ones = h[i].words[word]; ones != 0; ones &= ones - 1) {
                encoded[count++] = (uint8_t)(32 * word + (size_t)__builtin_ctz(ones));
            }
        }
        encoded[MLDSA_OMEGA + i] = (uint8_t)count;
    }
}

int hints_are_well_formed(const uint8_t *encoded) {
    size_t start = 0;

    for (size_t i = 0; i < K; i++) {
        const size_t end = encoded[MLDSA_OMEGA + i];
        if (end < start || end > MLDSA_OMEGA) {
            return 0;
        }
        for (size_t at = start + 1; at < end; at++) {
            if (encoded[at - 1] >= encoded[at]) {
                return 0;
            }
        }
        start = end;
    }
    for (size_t at = start; at < MLDSA_OMEGA; at++) {
        if (encoded[at] != 0) {
            return 0;
        }
    }
    return 1;
}

void use_hints(poly *w, const uint8_t *encoded, size_t i) {
    const uint8_t *ends = encoded + MLDSA_OMEGA;

    for (size_t at = i == 0 ? 0 : ends[i - 1]; at < ends[i]; at++) {
        int32_t *x = &w->at[encoded[at]];
        const int32_t r1 = (int32_t)high_bits(*x) + (low_bits(*x) > 0 ? 1 : -1);

        /* 2 gamma2 r1 has the high bits r1 mod m, since 2 gamma2 m = q - 1. */
        *x = 2 * MLDSA_GAMMA2 * (r1 > MLDSA_W1_VALUES / 2 ? r1 - MLDSA_W1_VALUES : r1);
    }
}
