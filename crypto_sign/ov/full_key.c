/* Signing from a full secret key. The key is read in place, so it may stay in flash. */
#include "signer.h"

/* Adds `count` cells of A u, from cell `first` on, to the start of s->k. */
static void multiply_rows(signer *s, const uint8_t *a, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        cells_dot(s->k[i - first], s->scalars + i, a + offset_in_a(i, i), OV_CELL, OV_V - i);
    }
}

/* The same for the cells of u^T A. Each row of A is scaled by one element of u, so that A's bytes
 * can index a table of that element's multiples. */
static void multiply_columns(signer *s, const uint8_t *a, size_t first, size_t count) {
    crypto_declassify(a, OV_A_BYTES); /* the public key holds A, or its seed */
    for (size_t i = 0; i < first + count; i++) {
        const size_t j = i > first ? i : first;
        scale_add_public((uint8_t *)s->k + (j - first) * OV_CELL, a + offset_in_a(i, j),
                         (first + count - j) * OV_CELL, get_element(s->u, i));
    }
}

void build_system(signer *s, const uint8_t *sk) {
    prepare_scalars(s->scalars, s->u);

    /* r += u^T A u. Until the loop below sets s->k, it is scratch for up to m cells of A u or of
     * u^T A, whichever the backend makes faster. The first batch is the short one. */
    for (size_t first = 0, count = (OV_V - 1) % OV_M + 1; first < OV_V;
         first += count, count = OV_M) {
        memset(s->k, 0, sizeof s->k);
        if (OV_PUBLIC_TABLES) {
            multiply_columns(s, sk + OV_SK_A, first, count);
        } else {
            multiply_rows(s, sk + OV_SK_A, first, count);
        }
        cells_dot(s->r, s->scalars + first, (const uint8_t *)s->k, OV_CELL, count);
    }

    memset(s->k, 0, sizeof s->k);
    /* k[j] = the sum over i of u[i] * G[i][j] */
#ifdef OV_ROWS_DOT
    rows_dot(s->k, s->scalars, sk + OV_SK_G);
#else
    for (size_t j = 0; j < OV_M; j++) {
        cells_dot(s->k[j], s->scalars, sk + OV_SK_G + j * OV_CELL, OV_M * OV_CELL, OV_V);
    }
#endif
}

void add_oil(signer *s, const uint8_t *sk) {
    for (size_t j = 0; j < OV_M; j++) {
        scale_add(s->u, sk + OV_SK_W + j * sizeof s->u, sizeof s->u, get_element(s->z, j));
    }
}
