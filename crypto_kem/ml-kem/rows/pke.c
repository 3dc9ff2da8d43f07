#include "steps.h"

void pke_keygen(pke_work *w, uint8_t *ek, uint8_t *dk, const uint8_t sigma[MLKEM_SEED_BYTES]) {
    poly *const t = w->sampler.row;

    matrix_begin(&w->sampler, ek + MLKEM_EK_RHO, 0);
    sample_vector(w, sigma, 2 * MLKEM_K, 2 * MLKEM_K);
    for (unsigned i = 0; i < MLKEM_K; i++) {
        dot(&w->product, matrix_row(&w->sampler, i), &w->vector);
        noise_ntt(t, &w->sampler, MLKEM_K + i);
        add_product(t, &w->product);
        encode_ntt(ek + i * MLKEM_POLY_BYTES, t);
        encode_ntt(dk + i * MLKEM_POLY_BYTES, &w->vector.p[i]);
    }
}

void pke_encrypt(pke_work *w, encryption *e, const uint8_t *ek) {
    matrix_begin(&w->sampler, ek + MLKEM_EK_RHO, 1);
    sample_y(w, e);
    for (unsigned i = 0; i < MLKEM_K; i++) {
        encrypt_part(w, e, i, matrix_row(&w->sampler, i));
    }
    decode_vector(w->sampler.row, ek);
    encrypt_part(w, e, MLKEM_K, w->sampler.row);
}

void pke_decrypt(pke_work *w, uint8_t m[MLKEM_SEED_BYTES], const uint8_t *c, const uint8_t *dk) {
    decode_vector(w->sampler.row, dk);
    decrypt_with(w, m, c, w->sampler.row);
}
