/* SLH-DSA-SHAKE-192s (FIPS 205, Table 2). */
#ifndef SLH_PARAMS_H
#define SLH_PARAMS_H

#define CRYPTO_ALGNAME "slh-dsa-shake-192s"
#define SLH_SET slh_dsa_shake_192s
#define SLH_SHA2 0
#define SLH_N 24
#define SLH_D 7
#define SLH_H_PRIME 9
#define SLH_A 14
#define SLH_K 17

#endif
