/* This compiles only if api.h declares both calls. mk/acvp.mk tries it, and nothing links it. */
#include "context_calls.h"

const size_t context_probe = sizeof &crypto_sign_signature_ctx + sizeof &crypto_sign_verify_ctx;
