/* What api.h promises beyond round trips: unaligned keys, and key generation through a sink. Then
 * it prints a signature of the job's message. The job's seed is the secret followed by the salt,
 * so that the host can choose a salt whose first attempts fail. */
#include "api.h"
#include "check.h"
#include "job.h"
#include "protocol.h"
#include "randombytes_source.h"

static uint8_t pk_space[1 + CRYPTO_PUBLICKEYBYTES], sk_space[3 + CRYPTO_SECRETKEYBYTES];
static uint8_t *const pk = pk_space + 1, *const sk = sk_space + 3;
static job_record record;

static void from_seed(uint8_t *out, size_t count) {
    memcpy(out, record.seed + (count == OV_SALT_BYTES ? OV_SECRET_BYTES : 0), count);
}

/* Accepts the bytes of sk, and no others, until it has had `limit` of them. */
typedef struct {
    sink sink;
    size_t taken, limit;
} comparing_sink;

static int compare(sink *self, const uint8_t *bytes, size_t count) {
    comparing_sink *s = (comparing_sink *)self;

    if (count > s->limit - s->taken || memcmp(bytes, sk + s->taken, count) != 0) {
        return -1;
    }
    s->taken += count;
    return 0;
}

static int test_sink(void) {
    comparing_sink failing = {{compare}, 0, CRYPTO_SECRETKEYBYTES - 1};
    comparing_sink whole = {{compare}, 0, CRYPTO_SECRETKEYBYTES};

    CHECK(crypto_sign_keypair(pk, sk) == 0);
    CHECK(crypto_sign_keypair_to_sink(pk, &failing.sink) == -1);
    CHECK(pk[0] == 0 && memcmp(pk, pk + 1, CRYPTO_PUBLICKEYBYTES - 1) == 0);
    CHECK(crypto_sign_keypair_to_sink(pk, &whole.sink) == 0 && whole.taken == whole.limit);
    return 1;
}

static int test_signature(void) {
    uint8_t sig[CRYPTO_BYTES + 1] = {0};
    size_t length;

    CHECK(crypto_sign_signature(sig, &length, record.message, record.message_bytes, sk) == 0);
    CHECK(crypto_sign_verify(sig, length, record.message, record.message_bytes, pk) == 0);
    CHECK(crypto_sign_verify(sig, length + 1, record.message, record.message_bytes, pk) == -1);
    send_hex(sig, length);
    return 1;
}

int main(void) {
    job_reader job;

    hal_setup(CLOCK_FAST);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    randombytes_use(from_seed);
    RUN(sink);
    RUN(signature);
    return 0;
}
