/* ML-DSA-87 (FIPS 204, Table 1), security category 5. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#define CRYPTO_ALGNAME "ml-dsa-87"
#define MLDSA_SET mldsa87
#define MLDSA_K 8
#define MLDSA_L 7
#define MLDSA_ETA 2
#define MLDSA_TAU 60
#define MLDSA_LAMBDA 256
#define MLDSA_GAMMA1_BITS 19 /* gamma1 = 2^19 */
#define MLDSA_W1_VALUES 16   /* gamma2 = (q - 1) / (2 * 16) */
#define MLDSA_OMEGA 75

#endif
