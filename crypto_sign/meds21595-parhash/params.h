/* meds21595-parhash: meds21595 with each commitment hashed alone. The keys are the same. */
#ifndef MEDS_PARHASH_PARAMS_H
#define MEDS_PARHASH_PARAMS_H

#include "../meds21595/params.h"

#undef CRYPTO_ALGNAME
#undef MEDS_SET
#define CRYPTO_ALGNAME "meds21595-parhash"
#define MEDS_SET meds21595_parhash
#define MEDS_PARHASH 1

#endif
