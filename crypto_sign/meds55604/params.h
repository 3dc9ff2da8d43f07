/* meds55604: MEDS as submitted to NIST's round 1, claimed level 3. It falls short of that. */
#ifndef MEDS_PARAMS_H
#define MEDS_PARAMS_H

#define CRYPTO_ALGNAME "meds55604"
#define MEDS_SET meds55604
#define MEDS_VERSION MEDS_ROUND1
#define MEDS_Q 4093
#define MEDS_M 22
#define MEDS_S 5
#define MEDS_T 160
#define MEDS_W 36
#define MEDS_SEED_BYTES 24
#define MEDS_PATH_SEEDS 100

#endif
