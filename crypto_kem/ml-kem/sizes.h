/* The sizes, byte layouts and symbol names that follow from a set's params.h. Safe in assembly.
 *
 * The scheme is that of FIPS 203, whose algorithm numbers and letters the comments use:
 *
 *   q, n      polynomials have n = 256 coefficients modulo q = 3329
 *   k         the rank: a vector has k polynomials, and the matrix A has k rows of k
 *   NTT       the transform after which a product of polynomials is 128 products of pairs
 *   s, e, t   the secret, its noise, and the public t = A s + e
 *   y, e1, e2 the sender's noise; a ciphertext is u = A^T y + e1 and v = t y + e2 + message
 *   rho       the public seed of A
 *   ek, dk    the encapsulation key and the decapsulation key, which api.h calls pk and sk */
#ifndef MLKEM_SIZES_H
#define MLKEM_SIZES_H

#include "params.h"

#define MLKEM_JOIN_(prefix, name) prefix##_##name
#define MLKEM_JOIN(prefix, name) MLKEM_JOIN_(prefix, name)
/* Every global symbol carries the set's name, so that several sets link into one image. */
#define MLKEM_NAME(name) MLKEM_JOIN(MLKEM_SET, name)

#define MLKEM_N 256
#define MLKEM_Q 3329
#define MLKEM_Q_INVERSE 1806234369 /* 1 / q mod 2^32 */
#define MLKEM_ETA2 2

#define MLKEM_SEED_BYTES 32 /* also of a message, a hash and the shared secret */

/* One polynomial of a key, one of u, and v. */
#define MLKEM_POLY_BYTES (32 * 12)
#define MLKEM_U_BYTES (32 * MLKEM_DU)
#define MLKEM_V_BYTES (32 * MLKEM_DV)

/* ek holds t and rho. */
#define MLKEM_EK_RHO (MLKEM_K * MLKEM_POLY_BYTES)
#define MLKEM_EK_BYTES (MLKEM_EK_RHO + MLKEM_SEED_BYTES)

/* dk holds s, ek, the hash of ek, and the secret z of implicit rejection. */
#define MLKEM_DK_EK (MLKEM_K * MLKEM_POLY_BYTES)
#define MLKEM_DK_HASH (MLKEM_DK_EK + MLKEM_EK_BYTES)
#define MLKEM_DK_Z (MLKEM_DK_HASH + MLKEM_SEED_BYTES)
#define MLKEM_DK_BYTES (MLKEM_DK_Z + MLKEM_SEED_BYTES)

/* A ciphertext holds u and v. */
#define MLKEM_CT_V (MLKEM_K * MLKEM_U_BYTES)
#define MLKEM_CT_BYTES (MLKEM_CT_V + MLKEM_V_BYTES)

#endif
