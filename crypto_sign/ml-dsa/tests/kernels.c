/* Each kernel alone, for `./benchmarks.py --kernels`, and verification with an expanded key. */
#include "../../../harness/kernels.h"
#include "../kernels.h"
#include "expanded.h"
#include "operands.h"
#include "protocol.h"

/* On the stack, as in the scheme, since the bank of RAM changes the cost. */
typedef struct {
    poly a, b, left[L], right[L], rows[MLDSA_BATCH];
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
    mldsa_expanded_public_key key;
} operands;

static const uint8_t seed[MLDSA_PRIVATE_SEED_BYTES] = {1}, message[59] = {2};

#define DEFINE_RUN(kernel, ...)                                                                    \
    static void run_##kernel(void *context) {                                                      \
        operands *o = context;                                                                     \
        kernel(__VA_ARGS__);                                                                       \
    }

DEFINE_RUN(ntt, &o->b, &o->a)
DEFINE_RUN(inverse_ntt, &o->b)
DEFINE_RUN(multiply, &o->b, o->left, o->right)
DEFINE_RUN(dot, &o->b, o->left, o->right)
DEFINE_RUN(matrix_multiply_add, o->rows, seed, 0, o->right)
DEFINE_RUN(sample_masks, o->left, seed, 0, L)
DEFINE_RUN(mldsa_expand_public_key, &o->key, o->pk)

static void run_verify_expanded(void *context) {
    operands *o = context;

    if (mldsa_verify_expanded(o->sig, sizeof o->sig, message, sizeof message, NULL, 0, &o->key) !=
        0) {
        hal_fail("the signature was rejected");
    }
}

int main(void) {
    operands o = {0};
    size_t length;

    protocol_begin(CLOCK_BENCHMARK);
    fill(&o.a, RANDOM, Q);
    time_kernel("NTT", 0, run_ntt, &o);
    time_kernel("inverse NTT", 0, run_inverse_ntt, &o);
    time_kernel("product of two NTTs", N, run_multiply, &o);
    time_kernel("stored row times a vector", L * N, run_dot, &o);
    time_kernel(MLDSA_BATCH == 1 ? "sampled row times a vector" : "sampled matrix times a vector",
                0, run_matrix_multiply_add, &o);
    time_kernel("sample y", 0, run_sample_masks, &o);

    crypto_sign_seed_keypair(o.pk, o.sk, seed);
    crypto_sign_signature_derand(o.sig, &length, message, sizeof message, NULL, 0, NULL, o.sk);
    time_kernel("expand a public key", 0, run_mldsa_expand_public_key, &o);
    time_kernel("verify with an expanded key", 0, run_verify_expanded, &o);
    protocol_end();
    return 0;
}
