/* Signing from a short secret key, in one pass over the stream and without G.
 *
 * G = B + (A + A^T) W, so u^T G = u^T B + f^T W for the v cells f = (A + A^T) u. Unless the backend
 * defines OV_KEEP_OIL, W is not held either: it is squeezed again each time, a column at a time. */
#include "hashes.h"
#include "signer.h"

void build_system(signer *s, const uint8_t *sk) {
    uint8_t seed[OV_SEED_BYTES];
    shake256incctx w;
    uint8_t *const f = (uint8_t *)s->f, *const k = (uint8_t *)s->k;

    open_secret(&w, seed, sk);
    stream_init(&s->key, seed);
    prepare_scalars(s->scalars, s->u);
    memset(f, 0, sizeof s->f);
    memset(k, 0, sizeof s->k);

    for (size_t i = 0; i < OV_V; i++) {
        const uint32_t u = get_element(s->u, i);
        const uint8_t *row = stream_cells(&s->key, s->row, offset_in_a(i, i), OV_V - i);
        cell sum = {0};

        cells_dot(sum, s->scalars + i, row, OV_CELL, OV_V - i);
        scale_add(s->r, sum, OV_CELL, u);
        add_cell(s->f[i], sum);
        /* A[i][i] is added twice, and cancels. */
        scale_add_public(f + i * OV_CELL, row, (OV_V - i) * OV_CELL, u);

        scale_add_public(k, stream_cells(&s->key, s->row, offset_of_b_row(i), OV_M), sizeof s->k,
                         u);
    }

    for (size_t j = 0; j < OV_M; j++) {
#ifdef OV_KEEP_OIL
        uint8_t *const column = s->w[j];
#else
        uint8_t column[OV_BYTES(OV_V)];
#endif
        shake256_inc_squeeze(column, OV_BYTES(OV_V), &w);
        prepare_scalars(s->scalars, column);
        cells_dot(s->k[j], s->scalars, f, OV_CELL, OV_V);
    }
}

void add_oil(signer *s, const uint8_t *sk) {
#ifdef OV_KEEP_OIL
    (void)sk;
    for (size_t j = 0; j < OV_M; j++) {
        scale_add(s->u, s->w[j], sizeof s->u, get_element(s->z, j));
    }
#else
    uint8_t seed[OV_SEED_BYTES], column[OV_BYTES(OV_V)];
    shake256incctx w;

    open_secret(&w, seed, sk);
    for (size_t j = 0; j < OV_M; j++) {
        shake256_inc_squeeze(column, sizeof column, &w);
        scale_add(s->u, column, sizeof column, get_element(s->z, j));
    }
#endif
}
