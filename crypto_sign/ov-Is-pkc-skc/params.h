/* ov-Is-pkc-skc: Oil and Vinegar at level 1. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-Is-pkc-skc"
#define OV_SET ov_Is_pkc_skc
#define OV_Q 16
#define OV_N 160
#define OV_M 64
#define OV_SHORT_PK 1
#define OV_SHORT_SK 1
#define OV_AES_ROUNDS 10

#endif
