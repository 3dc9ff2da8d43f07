/* The calls that take a context, under pqm4's names even if api.h prefixes them as PQClean does. */
#ifndef HARNESS_ACVP_CONTEXT_CALLS_H
#define HARNESS_ACVP_CONTEXT_CALLS_H

#include "scheme.h"

#ifdef HARNESS_PREFIXED
#define crypto_sign_signature_ctx HARNESS_PREFIXED(crypto_sign_signature_ctx)
#define crypto_sign_verify_ctx HARNESS_PREFIXED(crypto_sign_verify_ctx)
#endif

#endif
