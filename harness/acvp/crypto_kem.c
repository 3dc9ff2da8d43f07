/* ML-KEM's part of the ACVP program. A scheme without CRYPTO_HAS_FIPS203 has only pqm4's three
 * calls, and draws a request's random bytes through randombytes(). */
#include "request.h"

#include "scheme.h"

#define FIPS203_SEED_BYTES 64 /* d and z */
#define FIPS203_MESSAGE_BYTES 32

void acvp_describe(void) {
    send_unsignedll("public_key:", CRYPTO_PUBLICKEYBYTES);
    send_unsignedll("secret_key:", CRYPTO_SECRETKEYBYTES);
    send_unsignedll("ciphertext:", CRYPTO_CIPHERTEXTBYTES);
#ifdef CRYPTO_HAS_FIPS203
    send_unsignedll("whole_standard:", 1);
#endif
}

static int make_keys(const acvp_request *request) {
    ACVP_OUTPUT(public_key, "public_key", CRYPTO_PUBLICKEYBYTES);
    ACVP_OUTPUT(secret_key, "secret_key", CRYPTO_SECRETKEYBYTES);

    require(request->random.bytes == FIPS203_SEED_BYTES, "job: the seed has the wrong length");
#ifdef CRYPTO_HAS_FIPS203
    int status = crypto_kem_keypair_derand(public_key.data, secret_key.data, request->random.data);
#else
    int status = crypto_kem_keypair(public_key.data, secret_key.data);
#endif
    acvp_send(&public_key, public_key.bytes);
    acvp_send(&secret_key, secret_key.bytes);
    return status;
}

static int encapsulate(const acvp_request *request) {
    ACVP_OUTPUT(ciphertext, "ciphertext", CRYPTO_CIPHERTEXTBYTES);
    ACVP_OUTPUT(secret, "shared_secret", CRYPTO_BYTES);

    require(request->random.bytes == FIPS203_MESSAGE_BYTES, "job: m has the wrong length");
#ifdef CRYPTO_HAS_FIPS203
    int status = crypto_kem_enc_derand(ciphertext.data, secret.data, request->public_key.data,
                                       request->random.data);
#else
    int status = crypto_kem_enc(ciphertext.data, secret.data, request->public_key.data);
#endif
    acvp_send(&ciphertext, ciphertext.bytes);
    acvp_send(&secret, secret.bytes);
    return status;
}

static int decapsulate(const acvp_request *request) {
    ACVP_OUTPUT(secret, "shared_secret", CRYPTO_BYTES);

    int status = crypto_kem_dec(secret.data, request->ciphertext.data, request->secret_key.data);
    acvp_send(&secret, secret.bytes);
    return status;
}

int acvp_perform(const acvp_request *request) {
    switch (request->call) {
    case REQUEST_KEYPAIR:
        return make_keys(request);
    case REQUEST_ENCAPSULATE:
        return encapsulate(request);
    case REQUEST_DECAPSULATE:
        return decapsulate(request);
#ifdef CRYPTO_HAS_FIPS203
    case REQUEST_CHECK_PUBLIC_KEY:
        return crypto_kem_check_pk(request->public_key.data);
    case REQUEST_CHECK_SECRET_KEY:
        return crypto_kem_check_sk(request->secret_key.data);
#endif
    default:
        hal_fail("job: the scheme has no such call");
    }
}
