/* SLH-DSA-SHAKE-256f (FIPS 205, Table 2). */
#ifndef SLH_PARAMS_H
#define SLH_PARAMS_H

#define CRYPTO_ALGNAME "slh-dsa-shake-256f"
#define SLH_SET slh_dsa_shake_256f
#define SLH_SHA2 0
#define SLH_N 32
#define SLH_D 17
#define SLH_H_PRIME 4
#define SLH_A 9
#define SLH_K 35

#endif
