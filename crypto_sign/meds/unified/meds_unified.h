/* One verifier for the six round 1 sets, chosen at run time.
 *
 * The two sets of a level differ only in their protocol (../meds_protocol.h), so an image holds
 * three builds of the arithmetic and a table. Its stack is that of the level in use. */
#ifndef MEDS_UNIFIED_H
#define MEDS_UNIFIED_H

#include "verify_state.h"

/* These numbers are fixed, so they may be stored or sent. */
typedef enum {
    MEDS_9923 = 0,
    MEDS_13220 = 1,
    MEDS_41711 = 2,
    MEDS_55604 = 3,
    MEDS_134180 = 4,
    MEDS_167717 = 5,
} meds_set;

#define MEDS_UNIFIED_SETS 6

/* As crypto_sign_verify. An unknown set, or a key or signature of another length, is rejected. */
int meds_unified_verify(meds_set set, const uint8_t *sig, size_t siglen, const uint8_t *m,
                        size_t mlen, const uint8_t *pk, size_t pklen);

/* As meds_verify_init: go on with meds_verify_update and meds_verify_final. */
int meds_unified_verify_init(meds_verify_state *state, meds_set set, const uint8_t *sig,
                             size_t siglen, const uint8_t *pk, size_t pklen);

#endif
