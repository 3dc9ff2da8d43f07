/* What follows from a set's params.h: bounds, byte layouts and symbol names. Assembly may include
 * this file. The whole folder uses the names of FIPS 204, and cites its algorithms by number.
 *
 *   polynomial  256 coefficients mod q, multiplied mod X^256 + 1
 *   NTT         the number-theoretic transform, after which polynomials multiply entry by entry;
 *               x_hat is the NTT of x
 *   A           the public k x l matrix, which is expanded from the seed rho
 *   s1, s2      the secret vectors, with coefficients in [-eta, eta]
 *   t1, t0      the high and low bits of t = A s1 + s2; the public key is rho and t1
 *   tr, mu      the hash of the public key, and the hash of tr and the message
 *   attempt     one pass through the signing loop; most attempts are rejected
 *   y, w, w1    an attempt's secret mask, its commitment w = A y, and the high bits of w
 *   c_tilde, c  the hash of mu and w1, and the challenge polynomial that is sampled from it
 *   z, h        the response y + c s1, and the hint that lets a verifier find w1 without t0 */
#ifndef MLDSA_SIZES_H
#define MLDSA_SIZES_H

#include "params.h"

#define MLDSA_JOIN_(prefix, name) prefix##_##name
#define MLDSA_JOIN(prefix, name) MLDSA_JOIN_(prefix, name)
/* Every global symbol carries the set's name, so that several sets link into one image. */
#define MLDSA_NAME(name) MLDSA_JOIN(MLDSA_SET, name)

#define MLDSA_N 256
#define MLDSA_Q 8380417
#define MLDSA_D 13
#define MLDSA_GAMMA1 (1 << MLDSA_GAMMA1_BITS)
#define MLDSA_GAMMA2 ((MLDSA_Q - 1) / (2 * MLDSA_W1_VALUES))
#define MLDSA_BETA (MLDSA_TAU * MLDSA_ETA)

/* Signing fails before a mask's 16-bit number would repeat. A real key never gets that far. */
#define MLDSA_MAX_ATTEMPTS (65536 / MLDSA_L)

/* The bits of one packed coefficient, and the bytes of one packed polynomial. */
#define MLDSA_S_BITS (MLDSA_ETA == 2 ? 3 : 4)
#define MLDSA_T0_BITS MLDSA_D
#define MLDSA_T1_BITS (23 - MLDSA_D)
#define MLDSA_Z_BITS (MLDSA_GAMMA1_BITS + 1)
#define MLDSA_W1_BITS (MLDSA_W1_VALUES == 44 ? 6 : 4)
#define MLDSA_S_BYTES (32 * MLDSA_S_BITS)
#define MLDSA_T0_BYTES (32 * MLDSA_T0_BITS)
#define MLDSA_T1_BYTES (32 * MLDSA_T1_BITS)
#define MLDSA_Z_BYTES (32 * MLDSA_Z_BITS)
#define MLDSA_W1_BYTES (32 * MLDSA_W1_BITS)

#define MLDSA_SEED_BYTES 32         /* xi, rho, K and rnd */
#define MLDSA_PRIVATE_SEED_BYTES 64 /* rho' and rho'' */
#define MLDSA_TR_BYTES 64
#define MLDSA_MU_BYTES 64
#define MLDSA_C_TILDE_BYTES (MLDSA_LAMBDA / 4)

/* Where each part starts. A public key is rho || t1 (Algorithm 22). */
#define MLDSA_PK_T1(i) (MLDSA_SEED_BYTES + (i) * MLDSA_T1_BYTES)
#define MLDSA_PK_BYTES MLDSA_PK_T1(MLDSA_K)

/* A secret key is rho || K || tr || s1 || s2 || t0 (Algorithm 24). */
#define MLDSA_SK_KEY MLDSA_SEED_BYTES
#define MLDSA_SK_TR (MLDSA_SK_KEY + MLDSA_SEED_BYTES)
#define MLDSA_SK_S1(j) (MLDSA_SK_TR + MLDSA_TR_BYTES + (j) * MLDSA_S_BYTES)
#define MLDSA_SK_S2(i) MLDSA_SK_S1(MLDSA_L + (i))
#define MLDSA_SK_T0(i) (MLDSA_SK_S2(MLDSA_K) + (i) * MLDSA_T0_BYTES)
#define MLDSA_SK_BYTES MLDSA_SK_T0(MLDSA_K)

/* A signature is c_tilde || z || h (Algorithm 26). */
#define MLDSA_SIG_Z(j) (MLDSA_C_TILDE_BYTES + (j) * MLDSA_Z_BYTES)
#define MLDSA_SIG_H MLDSA_SIG_Z(MLDSA_L)
#define MLDSA_SIG_BYTES (MLDSA_SIG_H + MLDSA_OMEGA + MLDSA_K)

#endif
