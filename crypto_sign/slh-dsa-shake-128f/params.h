/* SLH-DSA-SHAKE-128f (FIPS 205, Table 2). */
#ifndef SLH_PARAMS_H
#define SLH_PARAMS_H

#define CRYPTO_ALGNAME "slh-dsa-shake-128f"
#define SLH_SET slh_dsa_shake_128f
#define SLH_SHA2 0
#define SLH_N 16
#define SLH_D 22
#define SLH_H_PRIME 3
#define SLH_A 6
#define SLH_K 33

#endif
