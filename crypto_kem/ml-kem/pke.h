/* K-PKE (FIPS 203, section 5), on which kem.c builds. rows/ has a form that holds whole vectors,
 * and small/ one that holds less. Each defines pke_work, its secret workspace, in pke_work.h. */
#ifndef MLKEM_PKE_H
#define MLKEM_PKE_H

#include "pke_work.h"

#define pke_keygen MLKEM_NAME(pke_keygen)
#define pke_encrypt MLKEM_NAME(pke_encrypt)
#define pke_decrypt MLKEM_NAME(pke_decrypt)

/* What one encryption takes and gives. The ciphertext is written to `out`. If that is NULL, it is
 * compared with `expected` instead, and `difference` gains a bit if they differ. */
typedef struct {
    uint8_t m[MLKEM_SEED_BYTES];
    uint8_t key_and_r[2 * MLKEM_SEED_BYTES]; /* G(m, H(ek)) */
    uint8_t *out;
    const uint8_t *expected;
    uint32_t difference;
} encryption;

/* Compresses part i of the ciphertext, which is u[i] for i < k and v for i = k, and writes or
 * compares it. The scratch space has MLKEM_U_BYTES. */
static inline void deliver_part(encryption *e, unsigned i, const poly *f, uint8_t *scratch) {
    uint8_t *to = e->out ? e->out + i * MLKEM_U_BYTES : scratch;

    if (i < MLKEM_K) {
        compress_u(to, f);
    } else {
        compress_v(to, f, e->m);
    }
    if (!e->out) {
        e->difference |= difference_of(to, e->expected + i * MLKEM_U_BYTES,
                                       i < MLKEM_K ? MLKEM_U_BYTES : MLKEM_V_BYTES);
    }
}

/* Algorithm 13 from its second line. It writes t to ek, which already holds rho, and s to dk. */
void pke_keygen(pke_work *w, uint8_t *ek, uint8_t *dk, const uint8_t sigma[MLKEM_SEED_BYTES]);

/* Algorithms 14 and 15. */
void pke_encrypt(pke_work *w, encryption *e, const uint8_t *ek);
void pke_decrypt(pke_work *w, uint8_t m[MLKEM_SEED_BYTES], const uint8_t *c, const uint8_t *dk);

#endif
