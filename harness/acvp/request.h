/* One call of a scheme that an ACVP test asks for. mupq/vectors/acvp/firmware.py writes requests
 * and reads the replies. */
#ifndef HARNESS_ACVP_REQUEST_H
#define HARNESS_ACVP_REQUEST_H

#include <stddef.h>
#include <stdint.h>

#include "guard.h"

typedef enum {
    REQUEST_DESCRIBE,
    REQUEST_KEYPAIR,
    REQUEST_ENCAPSULATE,
    REQUEST_DECAPSULATE,
    REQUEST_CHECK_PUBLIC_KEY,
    REQUEST_CHECK_SECRET_KEY,
    REQUEST_SIGN,
    REQUEST_VERIFY,
} request_call;

/* What the message of a signature request is. */
typedef enum {
    FORM_PURE,        /* The user's message, with a context. */
    FORM_PREHASH,     /* The digest of that message, with a context. */
    FORM_INTERNAL,    /* The input of the standard's internal function. */
    FORM_EXTERNAL_MU, /* ML-DSA's hash of the public key and the message. */
} request_form;

typedef struct {
    const uint8_t *data;
    size_t bytes;
} request_field;

/* The host has checked each length that the scheme's interface takes for granted. */
typedef struct {
    request_call call;
    request_form form;
    uint32_t hash; /* The last byte of the object identifier, for FORM_PREHASH. */
    request_field public_key, secret_key, random, ciphertext, message, context, signature;
} acvp_request;

/* These two are in crypto_kem.c or crypto_sign.c. The first sends the lengths that api.h fixes and
 * the calls that it offers. The second makes a call, sends its outputs and returns its status. */
void acvp_describe(void);
int acvp_perform(const acvp_request *request);

/* Checks the output's guards, and sends that many of its bytes under its name. */
void acvp_send(const guarded_buffer *output, size_t bytes);

/* Declares a guarded output. Its pattern shows any byte that the scheme leaves unwritten. */
#define ACVP_OUTPUT(variable, name, bytes)                                                         \
    uint8_t variable##_storage[GUARDED_BYTES(bytes)] __attribute__((aligned(8)));                  \
    const guarded_buffer variable = guard_create(name, variable##_storage, bytes)

#endif
