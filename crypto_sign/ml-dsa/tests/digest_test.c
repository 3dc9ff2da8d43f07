/* Prints a digest of the signatures of each test whose name is a message of the job. Inputs come
 * from SHAKE128 of the empty string, and outputs go into a second SHAKE128. */
#include "api.h"
#include "check.h"
#include "fips202.h"
#include "job.h"
#include "protocol.h"

static struct {
    uint8_t seed[CRYPTO_SEEDBYTES], rnd[CRYPTO_RNDBYTES], ctx[MAX_CONTEXT_BYTES], m[200];
} in;
static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static size_t length;
static shake128incctx outputs;

static int absorbed(int status) {
    shake128_inc_absorb(&outputs, sig, length);
    return status == 0;
}

/* The accumulated test of C2SP's CCTV, with 100 rounds. */
static int accumulated(void) {
    static uint8_t seeds[100][CRYPTO_SEEDBYTES];

    shake128(seeds[0], sizeof seeds, NULL, 0);
    for (size_t round = 0; round < 100; round++) {
        CHECK(crypto_sign_seed_keypair(pk, sk, seeds[round]) == 0);
        shake128_inc_absorb(&outputs, pk, sizeof pk);
        CHECK(absorbed(crypto_sign_signature_derand(sig, &length, NULL, 0, NULL, 0, NULL, sk)));
        CHECK(crypto_sign_verify(sig, length, NULL, 0, pk) == 0);
    }
    return 1;
}

static int contexts(void) {
    static const size_t lengths[] = {0, 0, 1, 1, MAX_CONTEXT_BYTES, MAX_CONTEXT_BYTES};

    for (size_t i = 0; i < 6; i++) {
        const size_t ctxlen = lengths[i];
        CHECK(absorbed(crypto_sign_signature_derand(sig, &length, in.m, sizeof in.m, in.ctx, ctxlen,
                                                    i % 2 ? in.rnd : NULL, sk)));
        CHECK(crypto_sign_verify_ctx(sig, length, in.m, sizeof in.m, in.ctx, ctxlen, pk) == 0);
        CHECK(crypto_sign_verify_ctx(sig, length, in.m, sizeof in.m, in.ctx, ctxlen ^ 1, pk) == -1);
    }
    return 1;
}

/* Each hash has a context as long as its number. */
static int prehash(void) {
    for (prehash_function hash = PREHASH_SHA2_256; hash <= PREHASH_SHAKE256; hash++) {
        const size_t bytes = prehash_digest_bytes(hash);
        CHECK(absorbed(crypto_sign_signature_prehash(sig, &length, in.m, bytes, hash, in.ctx, hash,
                                                     in.rnd, sk)));
        CHECK(crypto_sign_verify_prehash(sig, length, in.m, bytes, hash, in.ctx, hash, pk) == 0);
        CHECK(crypto_sign_verify_ctx(sig, length, in.m, bytes, in.ctx, hash, pk) == -1);
    }
    return 1;
}

static int external_mu(void) {
    for (size_t hedged = 0; hedged < 2; hedged++) {
        const uint8_t *rnd = hedged ? in.rnd : NULL;
        CHECK(absorbed(crypto_sign_signature_extmu(sig, &length, in.m, rnd, sk)));
        CHECK(crypto_sign_verify_extmu(sig, length, in.m, pk) == 0);
        CHECK(crypto_sign_verify_extmu(sig, length, in.m + 1, pk) == -1);
        CHECK(absorbed(crypto_sign_signature_internal(sig, &length, in.m, sizeof in.m, rnd, sk)));
        CHECK(crypto_sign_verify_internal(sig, length, in.m, sizeof in.m, pk) == 0);
    }
    return 1;
}

/* A real key of ML-DSA-44 has ||c t0|| >= gamma2 about once in ten million attempts. This one has
 * it often: its first polynomial of t0 is at the limits, and the others are 0 and need no hints. */
static int large_t0(void) {
    uint8_t *t0 = sk + MLDSA_SK_T0(0);

    memset(t0, 0, MLDSA_K * MLDSA_T0_BYTES);
    for (size_t bit = 0; bit < 8 * MLDSA_K * MLDSA_T0_BYTES; bit++) {
        const size_t n = bit / MLDSA_D;
        const int set = n < MLDSA_N ? in.ctx[n / 8] >> n % 8 & 1 : bit % MLDSA_D == MLDSA_D - 1;
        t0[bit / 8] |= (uint8_t)(set << bit % 8);
    }
    for (size_t mlen = 0; mlen < 48; mlen++) {
        CHECK(absorbed(crypto_sign_signature_derand(sig, &length, in.m, mlen, NULL, 0, NULL, sk)));
    }
    return 1;
}

static int run(const job_record *record) {
#define TEST(name)                                                                                 \
    {                                                                                              \
        #name, name                                                                                \
    }
    static const struct {
        const char *name;
        int (*function)(void);
    } tests[] = {TEST(accumulated), TEST(contexts), TEST(prehash), TEST(external_mu),
                 TEST(large_t0)};

    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        if (strlen(tests[i].name) == record->message_bytes &&
            memcmp(tests[i].name, record->message, record->message_bytes) == 0) {
            return tests[i].function();
        }
    }
    return 0;
}

int main(void) {
    job_reader job;
    job_record record;
    uint8_t digest[32];

    hal_setup(CLOCK_FAST);
    shake128((uint8_t *)&in, sizeof in, NULL, 0);
    job_open_with_records(&job, 1);
    while (job_next(&job, &record)) {
        crypto_sign_seed_keypair(pk, sk, in.seed);
        shake128_inc_init(&outputs);
        if (!run(&record)) {
            hal_fail("in a digest");
        }
        shake128_inc_finalize(&outputs);
        shake128_inc_squeeze(digest, sizeof digest, &outputs);
        send_hex(digest, sizeof digest);
    }
    return 0;
}
