/* The functions of ../ref/plain.h, as the oracle of a test program for any implementation. */
#ifndef MLDSA_TESTS_REFERENCE_H
#define MLDSA_TESTS_REFERENCE_H

#include "../ref/encode.c"
#include "../ref/ring.c"
#include "../ref/rounding.c"
#include "../ref/sample.c"

/* One row of A times the plain vector v. */
static inline void plain_row(polynomial *w, const uint8_t *rho, size_t row, const polynomial v[L]) {
    memset(w, 0, sizeof *w);
    for (size_t j = 0; j < L; j++) {
        polynomial entry, v_hat = v[j];

        RejNTTPoly(&entry, rho, row, j);
        NTT(&v_hat);
        MultiplyNTT(&entry, &entry, &v_hat);
        poly_add(w, w, &entry);
    }
    NTT_inverse(w);
}

#endif
