/* The contract between the scheme's logic and a backend, which does the work on polynomials.
 * tests/kernel_test.c checks it, at the bounds below. Assembly may include this file.
 *
 * A backend's backend.h defines:
 *
 *   MLDSA_POLY_ALIGNMENT  the alignment of a polynomial, in bytes
 *   MLDSA_BATCH           how many polynomials the logic samples, or how many rows of A it
 *                         multiplies, in one call; it is 1 or MLDSA_K
 *   MLDSA_KERNEL_STACK    the most stack that a kernel takes with secrets, which the logic wipes
 *   MLDSA_LAYOUT          a number for its form of the NTT, by which an expanded key is recognised
 *
 * A polynomial is in one of three forms. A coefficient stands for its residue mod q.
 *
 *   plain    coefficient i belongs to X^i
 *   hat      an NTT, with its entries in any order that the backend chooses; |x| < HAT_BOUND
 *   product  a sum of products of hats; it may carry a constant factor, which inverse_ntt removes
 *
 * Byte buffers may have any alignment. Operands do not overlap, unless a kernel allows it. Kernels
 * run in constant time, except in what they say is public. */
#ifndef MLDSA_KERNELS_H
#define MLDSA_KERNELS_H

#include "backend.h"
#include "sizes.h"

#define ntt MLDSA_NAME(ntt)
#define inverse_ntt MLDSA_NAME(inverse_ntt)
#define multiply MLDSA_NAME(multiply)
#define multiply_add MLDSA_NAME(multiply_add)
#define dot MLDSA_NAME(dot)
#define sample_matrix MLDSA_NAME(sample_matrix)
#define matrix_multiply_add MLDSA_NAME(matrix_multiply_add)
#define sample_secrets MLDSA_NAME(sample_secrets)
#define sample_masks MLDSA_NAME(sample_masks)
#define pack_secret MLDSA_NAME(pack_secret)
#define unpack_secret MLDSA_NAME(unpack_secret)
#define unpack_secret_pair MLDSA_NAME(unpack_secret_pair)
#define pack_t MLDSA_NAME(pack_t)
#define unpack_t0 MLDSA_NAME(unpack_t0)
#define unpack_t1 MLDSA_NAME(unpack_t1)
#define pack_z MLDSA_NAME(pack_z)
#define unpack_z MLDSA_NAME(unpack_z)
#define pack_w1 MLDSA_NAME(pack_w1)
#define norm_reaches MLDSA_NAME(norm_reaches)
#define add_cs1 MLDSA_NAME(add_cs1)
#define subtract_cs2 MLDSA_NAME(subtract_cs2)
#define make_hints MLDSA_NAME(make_hints)

/* A pair is the polynomial s1_i + 2^PAIR_SHIFT s2_i. A coefficient of c s1_i or c s2_i is below
 * 2^10 in size, even if the key is malformed. So one product with c yields both. */
#define PAIR_SHIFT 11

#ifndef __ASSEMBLER__
#include "core.h"
#include "poly.h"

enum {
    HAT_BOUND = 9 * Q,
    PRODUCT_BOUND = 1 << 27,
    PLAIN_BOUND = 3 * (Q / 4),
};

typedef mldsa_poly poly;

/* One polynomial of h. Coefficient i is bit i mod 32 of word i / 32. */
typedef struct {
    uint32_t words[N / 32];
} hint_bits;

/* Algorithm 41: plain with |x| <= q to hat. out may be in. */
void ntt(poly *out, const poly *in);

/* Algorithm 42: a product with |x| < PRODUCT_BOUND to plain with |x| <= PLAIN_BOUND. */
void inverse_ntt(poly *a);

/* Algorithm 45 on hats: out = a b, out += a b, and out = the sum of a[j] b[j]. A call gives or adds
 * less than 2q in size. For `multiply`, out may be a or b. */
void multiply(poly *out, const poly *a, const poly *b);
void multiply_add(poly *out, const poly *a, const poly *b);
void dot(poly *out, const poly a[L], const poly b[L]);

/* ExpandA (Algorithm 32), as hats. rho is public. */
void sample_matrix(poly a[K][L], const uint8_t *rho);

/* Adds row first + i of A, times the hats v, to the product w[i], for i < MLDSA_BATCH. That adds
 * less than (l + 1) q in size. rho is public. */
void matrix_multiply_add(poly *w, const uint8_t *rho, size_t first, const poly v[L]);

/* Polynomials first to first + count - 1 of s1 || s2, from ExpandS (Algorithm 33). Which half-bytes
 * it rejects is public. */
void sample_secrets(poly *s, const uint8_t *rho_prime, size_t first, size_t count);

/* `count` polynomials of ExpandMask (Algorithm 34), numbered from kappa. */
void sample_masks(poly *y, const uint8_t *rho_second, size_t kappa, size_t count);

/* BitPack and BitUnpack (Algorithms 17 and 19) for s1 and s2, t0 and z. Coefficients are plain and
 * exact, such as -1 and never q - 1. Any bytes can be unpacked. */
void pack_secret(uint8_t *out, const poly *s);
void unpack_secret(poly *s, const uint8_t *in);
void unpack_secret_pair(poly *pair, const uint8_t *s1, const uint8_t *s2);
void unpack_t0(poly *t0, const uint8_t *in);
void pack_z(uint8_t *out, const poly *z);
void unpack_z(poly *z, const uint8_t *in);

/* Power2Round (Algorithm 35) of t = a + s2, with both parts packed. a is plain with
 * |x| <= PLAIN_BOUND, and is destroyed. */
void pack_t(uint8_t *t1, uint8_t *t0, poly *a, const poly *s2);

/* Gives -2^d t1. */
void unpack_t1(poly *out, const uint8_t *in);

/* HighBits and w1Encode (Algorithms 37 and 28) of a plain w with |x| <= PLAIN_BOUND. out may be
 * the start of w. */
void pack_w1(uint8_t *out, const poly *w);

/* Not zero if a coefficient has |x| >= bound. They are exact, and all sizes are below 2^30. */
uint32_t norm_reaches(const poly *a, int32_t bound);

/* Each takes c times a pair, with exact coefficients, and returns zero if the attempt may go on.
 * One does y += c s1, and checks |y| < gamma1 - beta. The other does w -= c s2 on a plain w with
 * |x| <= PLAIN_BOUND, and checks |LowBits(w)| < gamma2 - beta. */
uint32_t add_cs1(poly *y, const poly *c_pair);
uint32_t subtract_cs2(poly *w, const poly *c_pair);

/* MakeHint (Algorithm 39): marks where HighBits(r + ct0) differs from HighBits(r), and returns the
 * number of marks. r comes from subtract_cs2, and |ct0| <= tau 2^(d-1). */
uint32_t make_hints(hint_bits *h, const poly *r, const poly *ct0);

#endif
#endif
