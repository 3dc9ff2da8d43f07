/* meds55520: MEDS as revised in 2024, claimed level 3. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds55520"
#define MEDS_SET meds55520
#define MEDS_VERSION MEDS_2024
#define MEDS_Q 4093
#define MEDS_M 34
#define MEDS_S 2
#define MEDS_T 208
#define MEDS_W 75
#define MEDS_SEED_BYTES 24
#define MEDS_PATH_SEEDS 133

#endif
