/* What follows from a set's params.h: shapes, byte layouts and symbol names. Safe in assembly.
 *
 * There are OV_M equations in OV_N variables, OV_V of them vinegar. A cell holds one coefficient
 * of all the equations, packed. The matrices, each row by row unless it says otherwise:
 *
 *   A  v x v upper triangle of cells, public      W  v x m elements, column by column, secret
 *   B  v x m cells, public                        T  v x m cells, secret: B + A W
 *   C  m x m upper triangle of cells, public      G  v x m cells, secret: T + A^T W */
#ifndef OV_SIZES_H
#define OV_SIZES_H

#include "params.h"

#define OV_JOIN_(prefix, name) prefix##_##name
#define OV_JOIN(prefix, name) OV_JOIN_(prefix, name)
/* Every global symbol carries the set's name, so that several sets link into one image. */
#define OV_NAME(name) OV_JOIN(OV_SET, name)

#if OV_Q == 256
#define OV_BITS 8
#define OV_POLYNOMIAL 0x1B /* x^8 = x^4 + x^3 + x + 1 */
#else
#define OV_BITS 4
#define OV_POLYNOMIAL 0x3 /* x^4 = x + 1 */
#endif

#define OV_V (OV_N - OV_M)
#define OV_BYTES(elements) (OV_BITS * (elements) / 8)
#define OV_CELL OV_BYTES(OV_M) /* like OV_BYTES(OV_V), a multiple of 4 */

/* The cells of a size x size upper triangle that precede its row i. */
#define OV_TRIANGLE_ROW(size, i) ((i) * (2 * (size) + 1 - (i)) / 2)

#define OV_W_BYTES (OV_M * OV_BYTES(OV_V))
#define OV_A_BYTES (OV_CELL * OV_TRIANGLE_ROW(OV_V, OV_V))
#define OV_B_BYTES (OV_CELL * OV_V * OV_M)
#define OV_C_BYTES (OV_CELL * OV_TRIANGLE_ROW(OV_M, OV_M))

#define OV_SECRET_BYTES 32
#define OV_SEED_BYTES 16 /* the AES key of the stream A || B */
#define OV_SALT_BYTES 16

/* Public key: the seed or A || B, then C. */
#if OV_SHORT_PK
#define OV_PK_C OV_SEED_BYTES
#else
#define OV_PK_C (OV_A_BYTES + OV_B_BYTES)
#endif
#define OV_PK_BYTES (OV_PK_C + OV_C_BYTES)

/* Secret key: the secret, and in a full key W, A and G. */
#define OV_SK_W OV_SECRET_BYTES
#define OV_SK_A (OV_SK_W + OV_W_BYTES)
#define OV_SK_G (OV_SK_A + OV_A_BYTES)
#if OV_SHORT_SK
#define OV_SK_BYTES OV_SECRET_BYTES
#else
#define OV_SK_BYTES (OV_SK_G + OV_B_BYTES)
#endif

/* Signature: s, then the salt. */
#define OV_SIG_SALT OV_BYTES(OV_N)
#define OV_SIG_BYTES (OV_SIG_SALT + OV_SALT_BYTES)

#define OV_ATTEMPTS 256

#endif
