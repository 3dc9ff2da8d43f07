/* What signing needs from a secret key: from a full one (full_key.c) or a short one (short_key.c).
 */
#ifndef OV_SIGNER_H
#define OV_SIGNER_H

#include "kernels.h"

#define build_system OV_NAME(build_system)
#define add_oil OV_NAME(add_oil)

typedef struct {
    uint8_t u[OV_BYTES(OV_V)];
#ifndef OV_SMALL_STACK
    _Alignas(4) cell k[OV_M];
#endif
    _Alignas(4) cell r, z;
#if OV_SHORT_SK && defined OV_KEEP_OIL
    uint8_t w[OV_M][OV_BYTES(OV_V)];
#endif
    union {
        struct {
#ifdef OV_SMALL_STACK
            cell k[OV_M]; /* first, so that solve can work on it in place */
#endif
            scalar scalars[OV_V];
#if OV_SHORT_SK
            cell f[OV_V];
            stream_key key;
            STREAM_BUFFER(row, OV_V);
#endif
        };
        solve_work work;
    };
} signer;

/* Fixing the vinegar values u leaves equations that are linear in the oil values z: the sum over j
 * of z[j] * k[j] must equal r. This sets each k[j] to the sum over i of u[i] * G[i][j], and adds
 * u^T A u to r, which holds the target. */
void build_system(signer *s, const uint8_t *sk);

/* u += W z */
void add_oil(signer *s, const uint8_t *sk);

#endif
