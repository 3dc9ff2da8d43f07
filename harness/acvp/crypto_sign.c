/* The part of the ACVP program for ML-DSA and SLH-DSA. An api.h offers one of three interfaces:
 *
 *   CRYPTO_HAS_CONTEXTS      the whole standard, with random bytes as arguments
 *   DECLARES_CONTEXT_CALLS   pure signatures with a context, as in pqm4 and PQClean
 *   neither                  NIST's three calls, which stand for an empty context
 *
 * The last two draw a request's random bytes through randombytes(). */
#include "request.h"

#include "checked.h"
#include "context_calls.h"

#define SPAN(field) (field).data, (field).bytes
#define NO_SUCH_CALL "job: the scheme has no such call"

#if defined(CRYPTO_HAS_CONTEXTS)

static void describe_interface(void) {
    send_unsignedll("whole_standard:", 1);
    send_unsignedll("contexts:", 1);
#ifdef CRYPTO_HAS_EXTERNAL_MU
    send_unsignedll("external_mu:", 1);
#endif
}

static int call_keypair(uint8_t *public_key, uint8_t *secret_key, const acvp_request *request) {
    require(request->random.bytes == CRYPTO_SEEDBYTES, "CRYPTO_SEEDBYTES is not the standard's");
    return crypto_sign_seed_keypair(public_key, secret_key, request->random.data);
}

static int call_sign(uint8_t *signature, scheme_length *length, const acvp_request *request) {
    const uint8_t *key = request->secret_key.data;
    const uint8_t *random = request->random.bytes ? request->random.data : NULL;

    require(!random || request->random.bytes == CRYPTO_RNDBYTES,
            "CRYPTO_RNDBYTES is not the standard's");
    switch (request->form) {
    case FORM_PURE:
        return crypto_sign_signature_derand(signature, LENGTH_OUT(length), SPAN(request->message),
                                            SPAN(request->context), random, key);
    case FORM_PREHASH:
        return crypto_sign_signature_prehash(signature, LENGTH_OUT(length), SPAN(request->message),
                                             request->hash, SPAN(request->context), random, key);
    case FORM_INTERNAL:
        return crypto_sign_signature_internal(signature, LENGTH_OUT(length), SPAN(request->message),
                                              random, key);
#ifdef CRYPTO_HAS_EXTERNAL_MU
    case FORM_EXTERNAL_MU:
        return crypto_sign_signature_extmu(signature, LENGTH_OUT(length), request->message.data,
                                           random, key);
#endif
    default:
        hal_fail(NO_SUCH_CALL);
    }
}

static int call_verify(const acvp_request *request) {
    const uint8_t *key = request->public_key.data;

    switch (request->form) {
    case FORM_PURE:
        return crypto_sign_verify_ctx(SPAN(request->signature), SPAN(request->message),
                                      SPAN(request->context), key);
    case FORM_PREHASH:
        return crypto_sign_verify_prehash(SPAN(request->signature), SPAN(request->message),
                                          request->hash, SPAN(request->context), key);
    case FORM_INTERNAL:
        return crypto_sign_verify_internal(SPAN(request->signature), SPAN(request->message), key);
#ifdef CRYPTO_HAS_EXTERNAL_MU
    case FORM_EXTERNAL_MU:
        return crypto_sign_verify_extmu(SPAN(request->signature), request->message.data, key);
#endif
    default:
        hal_fail(NO_SUCH_CALL);
    }
}

#else

static int call_keypair(uint8_t *public_key, uint8_t *secret_key, const acvp_request *request) {
    (void)request;
    return crypto_sign_keypair(public_key, secret_key);
}

#if defined(DECLARES_CONTEXT_CALLS)

static void describe_interface(void) {
    send_unsignedll("contexts:", 1);
}

static int call_sign(uint8_t *signature, scheme_length *length, const acvp_request *request) {
    require(request->form == FORM_PURE, NO_SUCH_CALL);
    return crypto_sign_signature_ctx(signature, LENGTH_OUT(length), SPAN(request->message),
                                     SPAN(request->context), request->secret_key.data);
}

static int call_verify(const acvp_request *request) {
    require(request->form == FORM_PURE, NO_SUCH_CALL);
    return crypto_sign_verify_ctx(SPAN(request->signature), SPAN(request->message),
                                  SPAN(request->context), request->public_key.data);
}

#else

/* These calls take no length for a signature. A signed message is the signature and then the
 * message. */
static void describe_interface(void) {
    send_unsignedll("signature:", CRYPTO_BYTES);
}

static int call_sign(uint8_t *signature, scheme_length *length, const acvp_request *request) {
    const request_field message = request->message;
    ACVP_OUTPUT(signed_message, "signed message", (CRYPTO_BYTES) + message.bytes);

    require(request->form == FORM_PURE && request->context.bytes == 0, NO_SUCH_CALL);
    int status = crypto_sign(signed_message.data, LENGTH_OUT(length), message.data, message.bytes,
                             request->secret_key.data);
    guard_check(&signed_message, "crypto_sign");
    memcpy(signature, signed_message.data, CRYPTO_BYTES);
    *length -= message.bytes;
    return status;
}

static int call_verify(const acvp_request *request) {
    const request_field message = request->message;
    ACVP_OUTPUT(signed_message, "signed message", (CRYPTO_BYTES) + message.bytes);
    scheme_length opened_bytes = 0;

    require(request->form == FORM_PURE && request->context.bytes == 0, NO_SUCH_CALL);
    memcpy(signed_message.data, request->signature.data, CRYPTO_BYTES);
    memcpy(signed_message.data + (CRYPTO_BYTES), message.data, message.bytes);
    int status =
        crypto_sign_open(signed_message.data, LENGTH_OUT(&opened_bytes), signed_message.data,
                         signed_message.bytes, request->public_key.data);
    guard_check(&signed_message, "crypto_sign_open");
    if (status == 0) {
        check_opened(status, signed_message.data, opened_bytes, message.data, message.bytes);
    }
    return status;
}

#endif
#endif

void acvp_describe(void) {
    send_unsignedll("public_key:", CRYPTO_PUBLICKEYBYTES);
    send_unsignedll("secret_key:", CRYPTO_SECRETKEYBYTES);
    describe_interface();
}

static int make_keys(const acvp_request *request) {
    ACVP_OUTPUT(public_key, "public_key", CRYPTO_PUBLICKEYBYTES);
    ACVP_OUTPUT(secret_key, "secret_key", CRYPTO_SECRETKEYBYTES);

    int status = call_keypair(public_key.data, secret_key.data, request);
    acvp_send(&public_key, public_key.bytes);
    acvp_send(&secret_key, secret_key.bytes);
    return status;
}

/* Not inlined, so that a verification does not have this buffer on its stack. */
static __attribute__((noinline)) int make_signature(const acvp_request *request) {
    ACVP_OUTPUT(signature, "signature", CRYPTO_BYTES);
    scheme_length length = LENGTH_UNSET;

    int status = call_sign(signature.data, &length, request);
    require(status != 0 || length <= signature.bytes, "signing gave an impossible length");
    acvp_send(&signature, status == 0 ? length : 0);
    return status;
}

int acvp_perform(const acvp_request *request) {
    switch (request->call) {
    case REQUEST_KEYPAIR:
        return make_keys(request);
    case REQUEST_SIGN:
        return make_signature(request);
    case REQUEST_VERIFY:
        return call_verify(request);
    default:
        hal_fail(NO_SUCH_CALL);
    }
}
