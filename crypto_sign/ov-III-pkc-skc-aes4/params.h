/* ov-III-pkc-skc-aes4: Oil and Vinegar at level 3. */
#ifndef OV_PARAMS_H
#define OV_PARAMS_H

#define CRYPTO_ALGNAME "ov-III-pkc-skc-aes4"
#define OV_SET ov_III_pkc_skc_aes4
#define OV_Q 256
#define OV_N 184
#define OV_M 72
#define OV_SHORT_PK 1
#define OV_SHORT_SK 1
#define OV_AES_ROUNDS 4

#endif
