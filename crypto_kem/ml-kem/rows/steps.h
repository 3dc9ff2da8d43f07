/* The steps of K-PKE that plain and expanded keys share. */
#ifndef MLKEM_STEPS_H
#define MLKEM_STEPS_H

#include "pke.h"

/* The vector becomes the NTT of a seed's first k noise polynomials. See noise_begin(). */
static inline void sample_vector(pke_work *w, const uint8_t *seed, unsigned ntts, unsigned total) {
    noise_begin(&w->sampler, seed, ntts, total);
    for (unsigned j = 0; j < MLKEM_K; j++) {
        noise_ntt(&w->vector.p[j], &w->sampler, j);
    }
    prepare_operand(&w->vector);
}

static inline void sample_y(pke_work *w, const encryption *e) {
    sample_vector(w, e->key_and_r + MLKEM_SEED_BYTES, MLKEM_K, 2 * MLKEM_K + 1);
}

static inline void decode_vector(poly vector[MLKEM_K], const uint8_t *bytes) {
    for (unsigned j = 0; j < MLKEM_K; j++) {
        decode_ntt(&vector[j], bytes + j * MLKEM_POLY_BYTES);
    }
}

/* Part i of the ciphertext, from row i of A^T, or from t if i = k. */
static inline void encrypt_part(pke_work *w, encryption *e, unsigned i, const poly row[MLKEM_K]) {
    dot(&w->product, row, &w->vector);
    inverse_ntt(&w->product);
    noise_add(&w->product, &w->sampler, MLKEM_K + i);
    deliver_part(e, i, &w->product, (uint8_t *)w->sampler.row);
}

static inline void decrypt_with(pke_work *w, uint8_t *m, const uint8_t *c, const poly s[MLKEM_K]) {
    for (unsigned j = 0; j < MLKEM_K; j++) {
        decompress_u_ntt(&w->vector.p[j], c + j * MLKEM_U_BYTES);
    }
    prepare_operand(&w->vector);
    dot(&w->product, s, &w->vector);
    inverse_ntt(&w->product);
    recover_message(m, c + MLKEM_CT_V, &w->product);
}

#endif
