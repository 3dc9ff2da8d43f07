/* meds167717: MEDS as submitted to NIST's round 1, claimed level 5. It falls short of that. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds167717"
#define MEDS_SET meds167717
#define MEDS_VERSION MEDS_ROUND1
#define MEDS_Q 2039
#define MEDS_M 30
#define MEDS_S 6
#define MEDS_T 112
#define MEDS_W 66
#define MEDS_SEED_BYTES 32
#define MEDS_PATH_SEEDS 62

#endif
