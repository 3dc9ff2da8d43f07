/* ML-KEM-512: FIPS 203, table 2. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#define CRYPTO_ALGNAME "ml-kem-512"
#define MLKEM_SET mlkem512
#define MLKEM_K 2
#define MLKEM_ETA1 3
#define MLKEM_DU 10
#define MLKEM_DV 4

#endif
