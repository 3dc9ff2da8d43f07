/* The matrix A, one entry at a time. */
#include <string.h>

#include "core.h"
#include "uniform.h"

OWN_FRAME void start_entry(uint64_t *state, const uint8_t *rho, size_t row, size_t column) {
    /* Whole lanes are the fastest to absorb. 0x1F and 0x80 are SHAKE's suffix and padding. */
    static const uint8_t last_lane[8] = {[7] = 0x80};
    const uint8_t place[8] = {(uint8_t)column, (uint8_t)row, 0x1F};

    memset(state, 0, KECCAKF1600_LANES * sizeof *state);
    KeccakF1600_StateXORBytes(state, rho, 0, MLDSA_SEED_BYTES);
    KeccakF1600_StateXORBytes(state, place, MLDSA_SEED_BYTES, sizeof place);
    KeccakF1600_StateXORBytes(state, last_lane, SHAKE128_RATE - sizeof last_lane, sizeof last_lane);
}

void sample_matrix(poly a[K][L], const uint8_t *rho) {
    uint64_t state[KECCAKF1600_LANES];

    for (size_t i = 0; i < K; i++) {
#pragma GCC unroll 1
        for (size_t j = 0; j < L; j++) {
            start_entry(state, rho, i, j);
            for (size_t done = 0; done < N; done = take_coefficients(state, done, &a[i][j])) {
                KeccakF1600_StatePermute(state);
            }
        }
    }
}

void matrix_multiply_add(poly *w, const uint8_t *rho, size_t first, const poly v[L]) {
    uint64_t state[KECCAKF1600_LANES];

    for (size_t j = 0; j < L; j++) {
        entry_multiply_add(w, rho, first, j, &v[j], state);
    }
}
