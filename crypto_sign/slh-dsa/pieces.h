/* Signing and verifying when neither the message nor the signature need be in memory.
 *
 * Make the prefix with message_prefix_pure, or with message_prefix_prehash, in which case the
 * "message" is the digest. Pieces may have any length. Every call returns 0 on success and -1
 * otherwise. A call out of order fails, and after any failure so does every call but init.
 * `ref` does not offer these calls. */
#ifndef SLH_PIECES_H
#define SLH_PIECES_H

#include "api.h"
#include "digits.h"
#include "hashes.h"
#include "sink.h"

#define slh_sign_init SLH_NAME(sign_init)
#define slh_sign_update SLH_NAME(sign_update)
#define slh_sign_rewind SLH_NAME(sign_rewind)
#define slh_sign_final SLH_NAME(sign_final)
#define slh_sign_abandon SLH_NAME(sign_abandon)
#define slh_verify_init SLH_NAME(verify_init)
#define slh_verify_message SLH_NAME(verify_message)
#define slh_verify_signature SLH_NAME(verify_signature)
#define slh_verify_final SLH_NAME(verify_final)

/* The standard hashes the message twice, so the calls are: init, update with the whole message,
 * rewind, update with the whole message again, and final. The state holds secrets. */
typedef struct {
    slh_stream prf_msg, h_msg;
    message_prefix prefix;
    const uint8_t *sk;
    uint8_t opt_rand[SLH_N], r[SLH_N];
    uint8_t copy[64]; /* the bytes that the second pass is hashing */
    uint8_t pass;     /* 1 or 2, or 0 in a state that cannot be used */
} slh_sign_state;

/* rnd is as in api.h. sk and the prefix's context must stay in place, unchanged, until final. */
int slh_sign_init(slh_sign_state *state, const message_prefix *prefix, const uint8_t *rnd,
                  const uint8_t *sk);
int slh_sign_update(slh_sign_state *state, const uint8_t *m, size_t mlen);
int slh_sign_rewind(slh_sign_state *state);

/* Writes the signature to the sink, n bytes at a time, and wipes the state. It fails if the sink
 * does. It also fails, and writes nothing, if the two passes saw different messages: whoever could
 * change the message after R was fixed could choose which secret keys sign. */
int slh_sign_final(slh_sign_state *state, sink *out);

/* Wipes a state that will not be used. */
void slh_sign_abandon(slh_sign_state *state);

/* With several ways, the chains of a WOTS+ signature are gathered and then hashed side by side. */
#define SLH_GATHERED_CHAINS (SLH_WAYS > 1 ? SLH_LEN : 1)

/* The message's hash starts with R, the signature's first SLH_N bytes. So the calls are: init with
 * R, message with the whole message, signature with all that follows R, and final. The state holds
 * no secret and no pointer, and may be copied. */
typedef struct {
    slh_address key; /* the layer, tree and key pair of the part that is being read */
    slh_node node;   /* the latest on the way to PK.root */
    slh_node chains[SLH_GATHERED_CHAINS];
    slh_hasher hasher;
    slh_stream stream; /* H_msg, and then each T */
    union {
        uint8_t digest[SLH_DIGEST_BYTES];
        slh_digits digits;
    } signed_value;
    uint8_t pk[SLH_PK_BYTES];
    uint8_t bytes[SLH_N]; /* R, and then the start of a node that is not yet whole */
    uint8_t filled;       /* the length of that start */
    uint8_t stage, fors_tree;
    uint8_t position; /* the nodes read of this FORS tree or XMSS signature */
} slh_verify_state;

int slh_verify_init(slh_verify_state *state, const message_prefix *prefix, const uint8_t r[SLH_N],
                    const uint8_t *pk);
int slh_verify_message(slh_verify_state *state, const uint8_t *m, size_t mlen);
/* Success says nothing yet about the signature. */
int slh_verify_signature(slh_verify_state *state, const uint8_t *piece, size_t bytes);
/* Returns 0 only if the signature was valid and had the right length. It does so once. */
int slh_verify_final(slh_verify_state *state);

#endif
