/* The auxiliary functions of FIPS 204, section 7, written to be read beside it. A coefficient is
 * always in [0, q). Nothing divides, or branches on a secret. */
#ifndef MLDSA_PLAIN_H
#define MLDSA_PLAIN_H

#include "core.h"

#define mod_q MLDSA_NAME(mod_q)
#define centred MLDSA_NAME(centred)
#define poly_add MLDSA_NAME(poly_add)
#define poly_subtract MLDSA_NAME(poly_subtract)
#define NTT MLDSA_NAME(NTT)
#define NTT_inverse MLDSA_NAME(NTT_inverse)
#define MultiplyNTT MLDSA_NAME(MultiplyNTT)
#define norm_at_least MLDSA_NAME(norm_at_least)
#define Power2Round MLDSA_NAME(Power2Round)
#define Decompose MLDSA_NAME(Decompose)
#define HighBits MLDSA_NAME(HighBits)
#define LowBits MLDSA_NAME(LowBits)
#define MakeHint MLDSA_NAME(MakeHint)
#define UseHint MLDSA_NAME(UseHint)
#define SimpleBitPack MLDSA_NAME(SimpleBitPack)
#define BitPack MLDSA_NAME(BitPack)
#define SimpleBitUnpack MLDSA_NAME(SimpleBitUnpack)
#define BitUnpack MLDSA_NAME(BitUnpack)
#define HintBitPack MLDSA_NAME(HintBitPack)
#define HintBitUnpack MLDSA_NAME(HintBitUnpack)
#define SampleInBall MLDSA_NAME(SampleInBall)
#define RejNTTPoly MLDSA_NAME(RejNTTPoly)
#define RejBoundedPoly MLDSA_NAME(RejBoundedPoly)

typedef struct {
    int32_t at[N];
} polynomial;

/* ring.c. An output may be one of the inputs. */
int32_t mod_q(int64_t x);   /* for |x| < 2^46 */
int32_t centred(int32_t x); /* the standard's x mod+- q */
void poly_add(polynomial *c, const polynomial *a, const polynomial *b);
void poly_subtract(polynomial *c, const polynomial *a, const polynomial *b);
void NTT(polynomial *w);
void NTT_inverse(polynomial *w);
void MultiplyNTT(polynomial *c, const polynomial *a, const polynomial *b);
uint32_t norm_at_least(const polynomial *w, int32_t bound); /* not zero if ||w|| >= bound */

/* rounding.c */
void Power2Round(int32_t *r1, int32_t *r0, int32_t r);
void Decompose(int32_t *r1, int32_t *r0, int32_t r);
int32_t HighBits(int32_t r);
int32_t LowBits(int32_t r);
int32_t MakeHint(int32_t z, int32_t r);
int32_t UseHint(int32_t h, int32_t r);

/* encode.c. Each takes the bits of a coefficient, which the standard works out from a and b. */
void SimpleBitPack(uint8_t *out, const polynomial *w, size_t bits);
void BitPack(uint8_t *out, const polynomial *w, int32_t b, size_t bits);
void SimpleBitUnpack(polynomial *w, const uint8_t *in, size_t bits);
void BitUnpack(polynomial *w, const uint8_t *in, int32_t b, size_t bits);
void HintBitPack(uint8_t *y, const polynomial h[K]);
int HintBitUnpack(polynomial h[K], const uint8_t *y); /* -1 if y is malformed */

/* sample.c */
void SampleInBall(polynomial *c, const uint8_t *c_tilde);
void RejNTTPoly(polynomial *a_hat, const uint8_t *rho, size_t row, size_t column);
void RejBoundedPoly(polynomial *a, const uint8_t *rho_prime, size_t number);

#endif
