/* The constants that hashes.h asks of a backend, for NEON. */
#ifndef SLH_BACKEND_H
#define SLH_BACKEND_H

#include "sizes.h"

#define SLH_LOG_WAYS 2
#define SLH_STACK_BYTES 2048

#endif
