/* SLH-DSA-SHAKE-256s (FIPS 205, Table 2). */
#ifndef SLH_PARAMS_H
#define SLH_PARAMS_H

#define CRYPTO_ALGNAME "slh-dsa-shake-256s"
#define SLH_SET slh_dsa_shake_256s
#define SLH_SHA2 0
#define SLH_N 32
#define SLH_D 8
#define SLH_H_PRIME 8
#define SLH_A 14
#define SLH_K 22

#endif
