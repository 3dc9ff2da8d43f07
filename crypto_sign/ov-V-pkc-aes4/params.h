/* ov-V-pkc-aes4: Oil and Vinegar at level 5. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-V-pkc-aes4"
#define OV_SET ov_V_pkc_aes4
#define OV_Q 256
#define OV_N 244
#define OV_M 96
#define OV_SHORT_PK 1
#define OV_SHORT_SK 0
#define OV_AES_ROUNDS 4

#endif
