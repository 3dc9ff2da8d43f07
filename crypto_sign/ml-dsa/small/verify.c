/* Algorithm 8 with one polynomial and one narrow sum. Each row samples c and transforms z again. */
#include "challenge.h"
#include "narrow.h"

/* The Keccak state is in a frame of its own, so that the other callees can use its place. */
static OWN_FRAME void add_entry(narrow_poly *w, const uint8_t *rho, size_t row, size_t column,
                                const poly *v) {
    uint64_t state[KECCAKF1600_LANES];

    entry_multiply_add_narrow(w, rho, row, column, v, state);
}

int verify_mu(const uint8_t *sig, shake256incctx *hash, const uint8_t *pk) {
    union {
        shake256incctx scratch;
        narrow_poly w;
    } row;
    poly p;

    if (!hints_are_well_formed(sig + MLDSA_SIG_H)) {
        return -1;
    }
    for (size_t j = 0; j < L; j++) {
        unpack_z(&p, sig + MLDSA_SIG_Z(j));
        if (norm_reaches(&p, MLDSA_GAMMA1 - MLDSA_BETA)) {
            return -1;
        }
    }
    for (size_t i = 0; i < K; i++) {
        sample_challenge(&p, sig, &row.scratch);
        to_narrow(&row.w, &p);
        unpack_t1(&p, pk + MLDSA_PK_T1(i));
        ntt(&p, &p);
        multiply_narrow(&row.w, &p);
        for (size_t j = 0; j < L; j++) {
            unpack_z(&p, sig + MLDSA_SIG_Z(j));
            ntt(&p, &p);
            add_entry(&row.w, pk, i, j, &p);
        }
        from_narrow(&p, &row.w);
        absorb_hinted_row(hash, &p, sig, i);
    }
    return challenge_matches(sig, hash) ? 0 : -1;
}
