/* ML-DSA-65 (FIPS 204, Table 1), security category 3. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#define CRYPTO_ALGNAME "ml-dsa-65"
#define MLDSA_SET mldsa65
#define MLDSA_K 6
#define MLDSA_L 5
#define MLDSA_ETA 4
#define MLDSA_TAU 49
#define MLDSA_LAMBDA 192
#define MLDSA_GAMMA1_BITS 19 /* gamma1 = 2^19 */
#define MLDSA_W1_VALUES 16   /* gamma2 = (q - 1) / (2 * 16) */
#define MLDSA_OMEGA 55

#endif
