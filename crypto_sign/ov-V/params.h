/* ov-V: Oil and Vinegar at level 5. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-V"
#define OV_SET ov_V
#define OV_Q 256
#define OV_N 244
#define OV_M 96
#define OV_SHORT_PK 0
#define OV_SHORT_SK 0
#define OV_AES_ROUNDS 10

#endif
