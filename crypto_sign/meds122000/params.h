/* meds122000: MEDS as revised in 2024, claimed level 5. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds122000"
#define MEDS_SET meds122000
#define MEDS_VERSION MEDS_2024
#define MEDS_Q 4093
#define MEDS_M 44
#define MEDS_S 2
#define MEDS_T 272
#define MEDS_W 103
#define MEDS_SEED_BYTES 32
#define MEDS_PATH_SEEDS 169

#endif
