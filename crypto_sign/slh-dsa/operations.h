/* The standard's internal functions, which each implementation supplies to api.c. The message that
 * is signed is the prefix and then m. None of them leaves a secret on the stack. */
#ifndef SLH_OPERATIONS_H
#define SLH_OPERATIONS_H

#include "api.h"

#define slh_keygen_internal SLH_NAME(keygen_internal)
#define slh_sign_internal SLH_NAME(sign_internal)
#define slh_verify_internal SLH_NAME(verify_internal)

/* Algorithm 18: completes a secret key, of which all but PK.root is given. */
void slh_keygen_internal(uint8_t *sk);

/* Algorithm 19. rnd may be NULL, as in api.h. */
void slh_sign_internal(uint8_t *sig, const message_prefix *prefix, const uint8_t *m, size_t mlen,
                       const uint8_t *rnd, const uint8_t *sk);

/* Algorithm 20. Returns 0 for a valid signature, and otherwise -1. */
int slh_verify_internal(const uint8_t *sig, size_t siglen, const message_prefix *prefix,
                        const uint8_t *m, size_t mlen, const uint8_t *pk);

#endif
