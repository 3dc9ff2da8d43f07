/* meds9923: MEDS as submitted to NIST's round 1, claimed level 1. It falls short of that. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds9923"
#define MEDS_SET meds9923
#define MEDS_VERSION MEDS_ROUND1
#define MEDS_Q 4093
#define MEDS_M 14
#define MEDS_S 4
#define MEDS_T 1152
#define MEDS_W 14
#define MEDS_SEED_BYTES 16
#define MEDS_PATH_SEEDS 100

#endif
