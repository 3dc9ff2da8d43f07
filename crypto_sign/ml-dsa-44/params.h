/* ML-DSA-44 (FIPS 204, Table 1), security category 2. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#define CRYPTO_ALGNAME "ml-dsa-44"
#define MLDSA_SET mldsa44
#define MLDSA_K 4
#define MLDSA_L 4
#define MLDSA_ETA 2
#define MLDSA_TAU 39
#define MLDSA_LAMBDA 128
#define MLDSA_GAMMA1_BITS 17 /* gamma1 = 2^17 */
#define MLDSA_W1_VALUES 44   /* gamma2 = (q - 1) / (2 * 44) */
#define MLDSA_OMEGA 80

#endif
