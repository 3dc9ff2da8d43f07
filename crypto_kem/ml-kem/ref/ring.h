/* The auxiliary algorithms of FIPS 203, section 4, written plainly. They run in constant time,
 * except for ring_sample_ntt, whose input is public. */
#ifndef MLKEM_RING_H
#define MLKEM_RING_H

#include <stdint.h>

#include "sizes.h"

#define ring_byte_encode MLKEM_NAME(ring_byte_encode)
#define ring_byte_decode MLKEM_NAME(ring_byte_decode)
#define ring_compress MLKEM_NAME(ring_compress)
#define ring_decompress MLKEM_NAME(ring_decompress)
#define ring_sample_ntt MLKEM_NAME(ring_sample_ntt)
#define ring_sample_cbd MLKEM_NAME(ring_sample_cbd)
#define ring_ntt MLKEM_NAME(ring_ntt)
#define ring_inverse_ntt MLKEM_NAME(ring_inverse_ntt)
#define ring_multiply_add MLKEM_NAME(ring_multiply_add)
#define ring_add MLKEM_NAME(ring_add)
#define ring_subtract MLKEM_NAME(ring_subtract)

/* A polynomial or its NTT. Every coefficient is below q, and after compression below 2^d. */
typedef struct {
    uint16_t c[MLKEM_N];
} ring_element;

/* Algorithms 5 and 6, on 32 d bytes. Decoding reduces modulo q. */
void ring_byte_encode(uint8_t *bytes, const ring_element *f, unsigned d);
void ring_byte_decode(ring_element *f, const uint8_t *bytes, unsigned d);

/* Equations 4.7 and 4.8, for d < 12. */
void ring_compress(ring_element *f, unsigned d);
void ring_decompress(ring_element *f, unsigned d);

/* Algorithm 7, on the bytes rho, j and i. */
void ring_sample_ntt(ring_element *a, const uint8_t rho[MLKEM_SEED_BYTES], uint8_t j, uint8_t i);

/* Algorithm 8, on PRF(seed, nonce) of equation 4.3. */
void ring_sample_cbd(ring_element *f, const uint8_t seed[MLKEM_SEED_BYTES], uint8_t nonce,
                     unsigned eta);

/* Algorithms 9 and 10. */
void ring_ntt(ring_element *f);
void ring_inverse_ntt(ring_element *f);

/* Adds to h the product of two NTTs, by algorithms 11 and 12. */
void ring_multiply_add(ring_element *h, const ring_element *f, const ring_element *g);

/* f = f + g, and f = f - g. */
void ring_add(ring_element *f, const ring_element *g);
void ring_subtract(ring_element *f, const ring_element *g);

#endif
