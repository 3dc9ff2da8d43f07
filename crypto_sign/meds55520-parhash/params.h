/* meds55520-parhash: meds55520 with each commitment hashed alone. The keys are the same. */
#ifndef MEDS_PARHASH_PARAMS_H
#define MEDS_PARHASH_PARAMS_H

#include "../meds55520/params.h"

#undef CRYPTO_ALGNAME
#undef MEDS_SET
#define CRYPTO_ALGNAME "meds55520-parhash"
#define MEDS_SET meds55520_parhash
#define MEDS_PARHASH 1

#endif
