/* Loops are kept rolled, since unrolled ones take larger frames. */
#include "pke.h"

#include <string.h>

#include "matrix.h"

#define BATCH_GROUPS 4 /* a block of candidates is taken in two batches */
#define BATCH (3 + BATCH_GROUPS * GROUP_CANDIDATES) /* with the coefficients that waited */

/* Multiplies f by the coefficients that the state gives. This is a function of its own, so that its
 * buffer and the permutation's frame take turns in the same stack. */
static __attribute__((noinline)) void multiply_block(pke_work *w) {
    union {
        int16_t c[BATCH + 1];
        pair_word pair[(BATCH + 1) / 2];
    } a;

    for (unsigned group = 0; group < BLOCK_GROUPS && w->quads_done < QUADS; group += BATCH_GROUPS) {
        const unsigned groups = group ? BLOCK_GROUPS - BATCH_GROUPS : BATCH_GROUPS;
        const unsigned missing = 4 * (QUADS - w->quads_done);
        const unsigned wanted = missing < BATCH ? missing : BATCH;

        memcpy(a.pair, w->waiting, sizeof w->waiting);
        const int16_t *end =
            take_candidates(a.c + w->waiting_count, a.c + wanted, w->state + 3 * group, groups);
        const unsigned count = (unsigned)(end - a.c), quads = (count < wanted ? count : wanted) / 4;

        memcpy(w->waiting, a.pair + 2 * quads, sizeof w->waiting);
        w->waiting_count = count % 4;
        w->quads_done += quads;
        if (quads > 0) {
            add_quads(&w->sum, a.pair, &w->f, w->quads_done - quads, quads);
        }
    }
}

/* Adds to the sum f times entry (i, j) of A, or of its transpose. */
static inline __attribute__((always_inline)) void
add_entry(pke_work *w, const uint8_t *ek, unsigned i, unsigned j, int transposed) {
    start_entry(w->state, ek + MLKEM_EK_RHO, i, j, transposed);
    w->quads_done = w->waiting_count = 0;
    while (w->quads_done < QUADS) {
        KeccakF1600_StatePermute(w->state);
        multiply_block(w);
    }
}

/* f = the NTT of noise of width eta1. */
static void sample_ntt(pke_work *w, const uint8_t *seed, unsigned nonce) {
    sample_eta1(w->y, w->state, seed, nonce, &w->f);
    ntt_of_noise(&w->f, w->y);
}

void pke_keygen(pke_work *w, uint8_t *ek, uint8_t *dk, const uint8_t sigma[MLKEM_SEED_BYTES]) {
#pragma GCC unroll 1
    for (unsigned j = 0; j < MLKEM_K; j++) {
        sample_ntt(w, sigma, j);
        encode_ntt(dk + j * MLKEM_POLY_BYTES, &w->f);
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i < MLKEM_K; i++) {
        memset(&w->sum, 0, sizeof w->sum);
#pragma GCC unroll 1
        for (unsigned j = 0; j < MLKEM_K; j++) {
            decode_ntt(&w->f, dk + j * MLKEM_POLY_BYTES);
            add_entry(w, ek, i, j, 0);
        }
        sample_ntt(w, sigma, MLKEM_K + i);
        add_sum(&w->f, &w->sum);
        encode_ntt(ek + i * MLKEM_POLY_BYTES, &w->f);
    }
}

void pke_encrypt(pke_work *w, encryption *e, const uint8_t *ek) {
    const uint8_t *const r = e->key_and_r + MLKEM_SEED_BYTES;

#pragma GCC unroll 1
    for (unsigned j = 0; j < MLKEM_K; j++) {
        sample_eta1(&w->y[j], w->state, r, j, &w->f);
    }
#pragma GCC unroll 1
    for (unsigned i = 0; i <= MLKEM_K; i++) {
        memset(&w->sum, 0, sizeof w->sum);
#pragma GCC unroll 1
        for (unsigned j = 0; j < MLKEM_K; j++) {
            ntt_of_noise(&w->f, &w->y[j]);
            if (i < MLKEM_K) {
                add_entry(w, ek, i, j, 1);
            } else {
                add_encoded(&w->sum, ek + j * MLKEM_POLY_BYTES, &w->f);
            }
        }
        unpack_sum(&w->f, &w->sum);
        inverse_ntt(&w->f);
        sample_eta2(&w->e, w->state, r, MLKEM_K + i);
        add_noise(&w->f, &w->e);
        deliver_part(e, i, &w->f, w->part);
    }
}

void pke_decrypt(pke_work *w, uint8_t m[MLKEM_SEED_BYTES], const uint8_t *c, const uint8_t *dk) {
    memset(&w->sum, 0, sizeof w->sum);
#pragma GCC unroll 1
    for (unsigned j = 0; j < MLKEM_K; j++) {
        decompress_u_ntt(&w->f, c + j * MLKEM_U_BYTES);
        add_encoded(&w->sum, dk + j * MLKEM_POLY_BYTES, &w->f);
    }
    unpack_sum(&w->f, &w->sum);
    inverse_ntt(&w->f);
    recover_message(m, c + MLKEM_CT_V, &w->f);
}
