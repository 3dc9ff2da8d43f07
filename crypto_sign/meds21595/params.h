/* meds21595: MEDS as revised in 2024, claimed level 1. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds21595"
#define MEDS_SET meds21595
#define MEDS_VERSION MEDS_2024
#define MEDS_Q 4093
#define MEDS_M 25
#define MEDS_S 2
#define MEDS_T 144
#define MEDS_W 48
#define MEDS_SEED_BYTES 16
#define MEDS_PATH_SEEDS 96

#endif
