/* SLH-DSA-SHAKE-128s (FIPS 205, Table 2). */
#ifndef SLH_PARAMS_H
#define SLH_PARAMS_H

#define CRYPTO_ALGNAME "slh-dsa-shake-128s"
#define SLH_SET slh_dsa_shake_128s
#define SLH_SHA2 0
#define SLH_N 16
#define SLH_D 7
#define SLH_H_PRIME 9
#define SLH_A 12
#define SLH_K 14

#endif
