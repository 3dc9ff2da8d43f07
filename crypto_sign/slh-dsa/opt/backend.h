/* The constants that hashes.h asks of a backend, for portable C. */
#ifndef SLH_BACKEND_H
#define SLH_BACKEND_H

#include "sizes.h"

#define SLH_LOG_WAYS 0
#define SLH_STACK_BYTES (384 * sizeof(void *))

#endif
