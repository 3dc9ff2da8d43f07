/* Runs the operations on expanded keys, and the main kernels, for `./benchmarks.py --kernels`. */
#include "../../../harness/kernels.h"
#include "../kernels.h"
#include "expanded.h"
#include "protocol.h"

/* On the stack, as in the scheme, since the bank of RAM changes the cost. */
typedef struct {
    mlkem_expanded_secret_key key;
    operand b;
    poly f;
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    uint8_t ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES], coins[64];
} operands;

/* Each runs on what those before it left. */
#define EACH_KERNEL(X)                                                                             \
    X(expand_public_key, mlkem_expand_public_key(&o->key.public_key, o->pk))                       \
    X(expand_secret_key, mlkem_expand_secret_key(&o->key, o->sk))                                  \
    X(encaps_expanded, mlkem_enc_expanded_derand(o->ct, o->ss, &o->key.public_key, o->coins))      \
    X(decaps_expanded, mlkem_dec_expanded(o->ss, o->ct, &o->key))                                  \
    X(check_pk, crypto_kem_check_pk(o->pk))                                                        \
    X(check_sk, crypto_kem_check_sk(o->sk))                                                        \
    X(decompress_and_ntt, (decompress_u_ntt(&o->b.p[0], o->ct), 0))                                \
    X(row_by_vector, (dot(&o->f, o->key.s, &o->b), 0))                                             \
    X(inverse_transform, (inverse_ntt(&o->f), 0))

#define DEFINE_RUN(name, call)                                                                     \
    static void run_##name(void *context) {                                                        \
        operands *o = context;                                                                     \
        require((call) == 0, #name " failed");                                                     \
    }
EACH_KERNEL(DEFINE_RUN)

int main(void) {
    operands o = {0};

    protocol_begin(CLOCK_BENCHMARK);
    require(crypto_kem_keypair_derand(o.pk, o.sk, o.coins) == 0, "key generation failed");
#define TIME(name, call) time_kernel(#name, 0, run_##name, &o);
    EACH_KERNEL(TIME)
    protocol_end();
    return 0;
}
