/* The contract between the tuned scheme logic and a backend. The backend's backend.h defines:
 *
 *   poly       a polynomial, whose member int16_t c[256] holds any representatives modulo q.
 *              Outside the NTT, c[i] is coefficient i. An NTT may have any order.
 *   operand    a vector of NTTs as dot() wants it, with a member poly p[k]
 *   sampler    what the sampling kernels keep between calls. Its member poly row[k] is also the
 *              logic's scratch space, between one call of matrix_row() and the next.
 *   MLKEM_NTT_BOUND, MLKEM_DOT_BOUND, MLKEM_INVERSE_BOUND
 *              the largest magnitude of a coefficient, where the kernels below name them
 *   MLKEM_DOT_FACTOR     the constant modulo q that dot() leaves in its result
 *   MLKEM_LAYOUT         a number below 256 that no backend with another order of the NTT has
 *   MLKEM_KERNEL_STACK   the most stack that a kernel or a hash function uses, in bytes
 *
 * Bytes may have any alignment. Arguments do not overlap. Everything is secret unless it is called
 * public: no branch, address or division may depend on it. The caller wipes the structs and the
 * stack. */
#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

#include <stddef.h>

#include "backend.h"

#define matrix_begin MLKEM_NAME(matrix_begin)
#define matrix_row MLKEM_NAME(matrix_row)
#define noise_begin MLKEM_NAME(noise_begin)
#define noise_ntt MLKEM_NAME(noise_ntt)
#define noise_add MLKEM_NAME(noise_add)
#define prepare_operand MLKEM_NAME(prepare_operand)
#define dot MLKEM_NAME(dot)
#define add_product MLKEM_NAME(add_product)
#define inverse_ntt MLKEM_NAME(inverse_ntt)
#define encode_ntt MLKEM_NAME(encode_ntt)
#define decode_ntt MLKEM_NAME(decode_ntt)
#define is_reduced MLKEM_NAME(is_reduced)
#define compress_u MLKEM_NAME(compress_u)
#define compress_v MLKEM_NAME(compress_v)
#define decompress_u_ntt MLKEM_NAME(decompress_u_ntt)
#define recover_message MLKEM_NAME(recover_message)
#define difference_of MLKEM_NAME(difference_of)

/* Starts on the matrix A of the public seed rho, or on its transpose. matrix_row() then gives the
 * k NTTs of row i, for i = 0, 1 and so on, with coefficients in [0, q). They last until the next
 * call, and so must rho. A backend may sample them all at the start. */
void matrix_begin(sampler *s, const uint8_t rho[MLKEM_SEED_BYTES], int transposed);
const poly *matrix_row(sampler *s, unsigned i);

/* Starts on the noise of a seed, which must last until the final nonce. The nonces below `ntts` go
 * to noise_ntt(), and the rest below `total` to noise_add(), each once and in rising order. */
void noise_begin(sampler *s, const uint8_t seed[MLKEM_SEED_BYTES], unsigned ntts, unsigned total);

/* f = NTT(noise of width eta1), within MLKEM_NTT_BOUND. */
void noise_ntt(poly *f, sampler *s, unsigned nonce);

/* f = f + noise of width eta2, for f within MLKEM_INVERSE_BOUND. */
void noise_add(poly *f, sampler *s, unsigned nonce);

/* Completes an operand whose p[] has been filled with NTTs within MLKEM_NTT_BOUND. */
void prepare_operand(operand *b);

/* product = MLKEM_DOT_FACTOR (a[0] b[0] + ... + a[k - 1] b[k - 1]), within MLKEM_DOT_BOUND. The
 * coefficients of a are in [0, 4096). */
void dot(poly *product, const poly a[MLKEM_K], const operand *b);

/* f = f + product / MLKEM_DOT_FACTOR, for f within MLKEM_NTT_BOUND and a product from dot(). */
void add_product(poly *f, const poly *product);

/* f = NTT^-1(f) / MLKEM_DOT_FACTOR, from within MLKEM_DOT_BOUND to within MLKEM_INVERSE_BOUND. */
void inverse_ntt(poly *f);

/* ByteEncode_12 of an NTT with any coefficients, and ByteDecode_12 without its reduction. */
void encode_ntt(uint8_t bytes[MLKEM_POLY_BYTES], const poly *f);
void decode_ntt(poly *f, const uint8_t bytes[MLKEM_POLY_BYTES]);

/* Whether every 12-bit number of k encoded polynomials is below q. They are public. */
int is_reduced(const uint8_t bytes[MLKEM_K * MLKEM_POLY_BYTES]);

/* ByteEncode(Compress(f)) with d_u bits, and the same for f + Decompress_1(m) with d_v bits. The
 * coefficients of f are within MLKEM_INVERSE_BOUND + eta2. */
void compress_u(uint8_t bytes[MLKEM_U_BYTES], const poly *f);
void compress_v(uint8_t bytes[MLKEM_V_BYTES], const poly *f, const uint8_t m[MLKEM_SEED_BYTES]);

/* f = NTT(Decompress(ByteDecode(bytes))) with d_u bits, within MLKEM_NTT_BOUND. */
void decompress_u_ntt(poly *f, const uint8_t bytes[MLKEM_U_BYTES]);

/* m = ByteEncode_1(Compress_1(v - f)), where v is decoded and decompressed from d_v bits, and f is
 * within MLKEM_INVERSE_BOUND. */
void recover_message(uint8_t m[MLKEM_SEED_BYTES], const uint8_t v[MLKEM_V_BYTES], const poly *f);

/* Zero if and only if the bytes are equal. Their count is a positive multiple of 32. */
uint32_t difference_of(const uint8_t *a, const uint8_t *b, size_t count);

#endif
