/* ML-KEM-1024: FIPS 203, table 2. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#define CRYPTO_ALGNAME "ml-kem-1024"
#define MLKEM_SET mlkem1024
#define MLKEM_K 4
#define MLKEM_ETA1 2
#define MLKEM_DU 11
#define MLKEM_DV 5

#endif
