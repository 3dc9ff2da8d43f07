/* ov-Ip-pkc: Oil and Vinegar at level 1. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-Ip-pkc"
#define OV_SET ov_Ip_pkc
#define OV_Q 256
#define OV_N 112
#define OV_M 44
#define OV_SHORT_PK 1
#define OV_SHORT_SK 0
#define OV_AES_ROUNDS 10

#endif
