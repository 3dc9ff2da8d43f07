/* Polynomials and hints as bytes (FIPS 204, section 7.1). */
#include <string.h>

#include "plain.h"

/* Algorithm 16. */
void SimpleBitPack(uint8_t *out, const polynomial *w, size_t bits) {
    memset(out, 0, N * bits / 8);
    for (size_t i = 0, position = 0; i < N; i++) {
        for (size_t bit = 0; bit < bits; bit++, position++) {
            out[position / 8] |= (uint8_t)((w->at[i] >> bit & 1) << position % 8);
        }
    }
}

/* Algorithm 17. */
void BitPack(uint8_t *out, const polynomial *w, int32_t b, size_t bits) {
    polynomial distance;

    for (size_t i = 0; i < N; i++) {
        distance.at[i] = b - centred(w->at[i]);
    }
    SimpleBitPack(out, &distance, bits);
}

/* Algorithm 18. */
void SimpleBitUnpack(polynomial *w, const uint8_t *in, size_t bits) {
    for (size_t i = 0, position = 0; i < N; i++) {
        w->at[i] = 0;
        for (size_t bit = 0; bit < bits; bit++, position++) {
            w->at[i] |= (in[position / 8] >> position % 8 & 1) << bit;
        }
    }
}

/* Algorithm 19. */
void BitUnpack(polynomial *w, const uint8_t *in, int32_t b, size_t bits) {
    SimpleBitUnpack(w, in, bits);
    for (size_t i = 0; i < N; i++) {
        w->at[i] = mod_q(b - w->at[i]);
    }
}

/* Algorithm 20. */
void HintBitPack(uint8_t *y, const polynomial h[K]) {
    size_t index = 0;

    memset(y, 0, MLDSA_OMEGA + K);
    for (size_t i = 0; i < K; i++) {
        for (size_t j = 0; j < N; j++) {
            if (h[i].at[j] != 0) {
                y[index++] = (uint8_t)j;
            }
        }
        y[MLDSA_OMEGA + i] = (uint8_t)index;
    }
}

/* Algorithm 21. */
int HintBitUnpack(polynomial h[K], const uint8_t *y) {
    size_t index = 0;

    memset(h, 0, K * sizeof *h);
    for (size_t i = 0; i < K; i++) {
        if (y[MLDSA_OMEGA + i] < index || y[MLDSA_OMEGA + i] > MLDSA_OMEGA) {
            return -1;
        }
        for (const size_t first = index; index < y[MLDSA_OMEGA + i]; index++) {
            if (index > first && y[index - 1] >= y[index]) {
                return -1;
            }
            h[i].at[y[index]] = 1;
        }
    }
    for (; index < MLDSA_OMEGA; index++) {
        if (y[index] != 0) {
            return -1;
        }
    }
    return 0;
}
