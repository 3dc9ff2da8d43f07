/* Polynomials from seeds (FIPS 204, section 7.3). */
#include "ct.h"
#include "hashes.h"
#include "plain.h"

/* Algorithm 29. c_tilde is public. */
void SampleInBall(polynomial *c, const uint8_t *c_tilde) {
    shake256incctx hash;
    uint8_t signs[8], j;

    memset(c, 0, sizeof *c);
    hash_start(&hash, c_tilde, MLDSA_C_TILDE_BYTES);
    hash_finish(signs, sizeof signs, &hash);
    for (size_t i = N - MLDSA_TAU; i < N; i++) {
        const size_t bit = i + MLDSA_TAU - N;
        do {
            shake256_inc_squeeze(&j, 1, &hash);
        } while (j > i);
        c->at[i] = c->at[j];
        c->at[j] = signs[bit / 8] >> bit % 8 & 1 ? Q - 1 : 1;
    }
}

/* Algorithm 30, with CoeffFromThreeBytes (Algorithm 14) and the seed that ExpandA gives it. */
void RejNTTPoly(polynomial *a_hat, const uint8_t *rho, size_t row, size_t column) {
    const uint8_t place[] = {(uint8_t)column, (uint8_t)row};
    shake128incctx hash;
    uint8_t s[3];

    shake128_inc_init(&hash);
    shake128_inc_absorb(&hash, rho, MLDSA_SEED_BYTES);
    shake128_inc_absorb(&hash, place, sizeof place);
    shake128_inc_finalize(&hash);
    for (size_t j = 0; j < N;) {
        shake128_inc_squeeze(s, sizeof s, &hash);
        const int32_t z = (s[2] & 0x7F) << 16 | s[1] << 8 | s[0];
        if (z < Q) {
            a_hat->at[j++] = z;
        }
    }
}

/* Algorithm 15. Returns whether b gives a coefficient. */
static int CoeffFromHalfByte(int32_t *coefficient, int32_t b) {
    const int32_t limit = MLDSA_ETA == 2 ? 15 : 9;

    /* A rejected half-byte is never used, and says nothing about the others. */
    if (!ct_reveal(ct_negative(b - limit))) {
        return 0;
    }
    if (MLDSA_ETA == 2) { /* b mod 5 */
        b -= (int32_t)(ct_negative(4 - b) & 5);
        b -= (int32_t)(ct_negative(4 - b) & 5);
    }
    *coefficient = mod_q(MLDSA_ETA - b);
    return 1;
}

/* Algorithm 31, with the seed that ExpandS gives it. */
void RejBoundedPoly(polynomial *a, const uint8_t *rho_prime, size_t number) {
    shake256incctx hash;
    uint8_t z;

    hash_numbered_seed(&hash, rho_prime, number);
    for (size_t j = 0; j < N;) {
        shake256_inc_squeeze(&z, 1, &hash);
        j += (size_t)CoeffFromHalfByte(&a->at[j], z & 15);
        if (j < N) {
            j += (size_t)CoeffFromHalfByte(&a->at[j], z >> 4);
        }
    }
}
