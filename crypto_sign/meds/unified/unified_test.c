/* Signs under each fixed build, and verifies with it and with the unified verifier, for
 * `pqcortex measure` to compare. The job's iteration count is a mask of the sets to try. */
#include "check.h"
#include "job.h"
#include "meds_unified.h"

#define TIMED __attribute__((noinline, used))
#define EACH_SET(X) X(9923) X(13220) X(41711) X(55604) X(134180) X(167717)

typedef int keypair_call(uint8_t *, uint8_t *);
typedef int sign_call(uint8_t *, size_t *, const uint8_t *, size_t, const uint8_t *);
typedef int verify_call(const uint8_t *, size_t, const uint8_t *, size_t, const uint8_t *);

#define DECLARE(number)                                                                            \
    keypair_call meds##number##_crypto_sign_keypair;                                               \
    sign_call meds##number##_crypto_sign_signature;                                                \
    verify_call meds##number##_crypto_sign_verify;
EACH_SET(DECLARE)

/* A set is named after the size of its public key. */
#define ENTRY(number)                                                                              \
    [MEDS_##number] = {"OK meds" #number, number, meds##number##_crypto_sign_keypair,              \
                       meds##number##_crypto_sign_signature, meds##number##_crypto_sign_verify},

static const struct {
    const char *passed;
    size_t pk_bytes;
    keypair_call *keypair;
    sign_call *sign;
    verify_call *verify;
} fixed[] = {EACH_SET(ENTRY)};

static uint8_t pk[167717], sk[12444], sig[165464];
static size_t sig_bytes;
static const uint8_t message[32] = "one image, six sets";

TIMED int verify_fixed(meds_set set) {
    return fixed[set].verify(sig, sig_bytes, message, sizeof message, pk);
}

TIMED int verify_unified(meds_set set) {
    return meds_unified_verify(set, sig, sig_bytes, message, sizeof message, pk,
                               fixed[set].pk_bytes);
}

static int check_set(meds_set set) {
    const size_t pk_bytes = fixed[set].pk_bytes, m_bytes = sizeof message;

    CHECK(fixed[set].keypair(pk, sk) == 0);
    CHECK(fixed[set].sign(sig, &sig_bytes, message, m_bytes, sk) == 0);
    CHECK(verify_fixed(set) == 0);
    CHECK(verify_unified(set) == 0);
    CHECK(meds_unified_verify(set, sig, sig_bytes, message, m_bytes - 1, pk, pk_bytes) == -1);
    CHECK(meds_unified_verify(set, sig, sig_bytes, message, m_bytes, pk, pk_bytes - 1) == -1);
    CHECK(meds_unified_verify(set, sig, sig_bytes - 1, message, m_bytes, pk, pk_bytes) == -1);
    for (unsigned other = 0; other <= MEDS_UNIFIED_SETS; other++) {
        CHECK(other == set ||
              meds_unified_verify(other, sig, sig_bytes, message, m_bytes, pk, pk_bytes) == -1);
    }
    hal_send_str(fixed[set].passed);
    return 1;
}

int main(void) {
    job_reader job;

    hal_setup(CLOCK_FAST);
    job_open(&job, (1u << MEDS_UNIFIED_SETS) - 1);
    for (meds_set set = 0; set < MEDS_UNIFIED_SETS; set++) {
        if ((job.iterations >> set & 1) && !check_set(set)) {
            return 1;
        }
    }
    return 0;
}
