/* The sampling kernels, which make each polynomial when it is asked for. */
#include "matrix.h"

void matrix_begin(sampler *s, const uint8_t rho[MLKEM_SEED_BYTES], int transposed) {
    s->rho = rho;
    s->transposed = transposed;
}

const poly *matrix_row(sampler *s, unsigned i) {
    for (unsigned j = 0; j < MLKEM_K; j++) {
        int16_t *next = s->row[j].c, *const end = next + MLKEM_N;

        start_entry(s->state, s->rho, i, j, s->transposed);
        while (next < end) {
            KeccakF1600_StatePermute(s->state);
            next = take_candidates(next, end, s->state, BLOCK_GROUPS);
        }
    }
    return s->row;
}

void noise_begin(sampler *s, const uint8_t seed[MLKEM_SEED_BYTES], unsigned ntts, unsigned total) {
    (void)ntts;
    (void)total;
    s->seed = seed;
}

void noise_ntt(poly *f, sampler *s, unsigned nonce) {
    sample_eta1(&s->noise, s->state, s->seed, nonce, f);
    ntt_of_noise(f, &s->noise);
}

void noise_add(poly *f, sampler *s, unsigned nonce) {
    sample_eta2(&s->noise, s->state, s->seed, nonce);
    add_noise(f, &s->noise);
}
