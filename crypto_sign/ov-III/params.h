/* ov-III: Oil and Vinegar at level 3. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-III"
#define OV_SET ov_III
#define OV_Q 256
#define OV_N 184
#define OV_M 72
#define OV_SHORT_PK 0
#define OV_SHORT_SK 0
#define OV_AES_ROUNDS 10

#endif
