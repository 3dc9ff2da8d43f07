/* meds122000-parhash: meds122000 with each commitment hashed alone. The keys are the same. */
#ifndef MEDS_PARHASH_PARAMS_H
#define MEDS_PARHASH_PARAMS_H

#include "../meds122000/params.h"

#undef CRYPTO_ALGNAME
#undef MEDS_SET
#define CRYPTO_ALGNAME "meds122000-parhash"
#define MEDS_SET meds122000_parhash
#define MEDS_PARHASH 1

#endif
