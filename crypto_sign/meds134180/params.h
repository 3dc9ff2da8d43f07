/* meds134180: MEDS as submitted to NIST's round 1, claimed level 5. It falls short of that. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds134180"
#define MEDS_SET meds134180
#define MEDS_VERSION MEDS_ROUND1
#define MEDS_Q 2039
#define MEDS_M 30
#define MEDS_S 5
#define MEDS_T 192
#define MEDS_W 52
#define MEDS_SEED_BYTES 32
#define MEDS_PATH_SEEDS 116

#endif
