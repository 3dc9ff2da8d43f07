/* The secret trees: the work of key generation and signing, without the message. */
#ifndef SLH_TREES_H
#define SLH_TREES_H

#include "digits.h"
#include "hashes.h"
#include "sink.h"

#define SLH_TALLEST (SLH_A > SLH_H_PRIME ? SLH_A : SLH_H_PRIME)

/* The working memory. Its owner wipes it, and SLH_STACK_BYTES of stack below it. */
typedef struct {
    slh_address key; /* the layer, tree and key pair that are signing */
    slh_node sk_seed;
    slh_node nodes[SLH_WAYS]; /* the latest of each way; after a tree, the first is its root */
    slh_node waiting[SLH_TALLEST - SLH_LOG_WAYS][SLH_WAYS]; /* for their siblings, by height */
    slh_address at[SLH_WAYS];
    slh_hasher hasher;
    slh_stream lists[SLH_WAYS];
    sink *out; /* NULL when no signature is wanted, or the sink has failed */
    union {
        uint8_t digest[SLH_DIGEST_BYTES];
        slh_digits digits;
    } signed_value;
} slh_signer;

#define slh_top_root SLH_NAME(top_root)
#define slh_sign_digest SLH_NAME(sign_digest)

/* Computes PK.root from the rest of the secret key. */
void slh_top_root(slh_signer *signer, uint8_t root[SLH_N], const uint8_t *sk);

/* Writes R, and then the FORS and hypertree signatures of signer->signed_value.digest, a node at a
 * time. Returns 0, or -1 if the sink fails. */
int slh_sign_digest(slh_signer *signer, sink *out, const uint8_t r[SLH_N], const uint8_t *sk);

#endif
