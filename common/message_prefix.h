/* What ML-DSA and SLH-DSA put before a message, so that a signature is bound to its context and to
 * its mode (FIPS 204, Algorithms 2 to 5; FIPS 205, Algorithms 22 to 25). They sign
 *
 *   pure:        0 || length of the context || context || message
 *   pre-hashed:  1 || length of the context || context || the hash's object identifier || digest
 *
 * A prefix refers to the caller's context, and does not copy it. */
#ifndef MESSAGE_PREFIX_H
#define MESSAGE_PREFIX_H

#include <stddef.h>
#include <stdint.h>

#define MAX_CONTEXT_BYTES 255

/* Each enumerator is the x of its hash's object identifier, 2.16.840.1.101.3.4.2.x. Every set
 * accepts every hash, so the caller must choose one that is strong enough: a digest of b bits
 * limits the signature to b / 2 bits of security. */
typedef enum {
    PREHASH_SHA2_256 = 1,
    PREHASH_SHA2_384 = 2,
    PREHASH_SHA2_512 = 3,
    PREHASH_SHA2_224 = 4,
    PREHASH_SHA2_512_224 = 5,
    PREHASH_SHA2_512_256 = 6,
    PREHASH_SHA3_224 = 7,
    PREHASH_SHA3_256 = 8,
    PREHASH_SHA3_384 = 9,
    PREHASH_SHA3_512 = 10,
    PREHASH_SHAKE128 = 11, /* 32 bytes of output */
    PREHASH_SHAKE256 = 12, /* 64 bytes of output */
} prehash_function;

/* The prefix is head || context || oid. One that is all zero is empty, as the standards' internal
 * functions need. */
typedef struct {
    const uint8_t *context;
    uint8_t head_bytes, context_bytes, oid_bytes;
    uint8_t head[2], oid[11];
} message_prefix;

/* Returns 0 for a value that names no hash. */
static inline size_t prehash_digest_bytes(prehash_function hash) {
    static const uint8_t bytes[] = {0, 32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
    return (size_t)hash < sizeof bytes ? bytes[hash] : 0;
}

/* Returns 0, or -1 if the context is too long. An empty context may be NULL. */
static inline int message_prefix_pure(message_prefix *prefix, const uint8_t *ctx, size_t ctxlen) {
    if (ctxlen > MAX_CONTEXT_BYTES) {
        return -1;
    }
    *prefix = (message_prefix){.context = ctx,
                               .head_bytes = sizeof prefix->head,
                               .context_bytes = (uint8_t)ctxlen,
                               .head = {0, (uint8_t)ctxlen}};
    return 0;
}

/* Returns 0, or -1 if the context is too long, the hash unknown or the digest's length wrong. */
static inline int message_prefix_prehash(message_prefix *prefix, const uint8_t *ctx, size_t ctxlen,
                                         prehash_function hash, size_t digestlen) {
    if (ctxlen > MAX_CONTEXT_BYTES || digestlen == 0 || digestlen != prehash_digest_bytes(hash)) {
        return -1;
    }
    *prefix = (message_prefix){
        .context = ctx,
        .head_bytes = sizeof prefix->head,
        .context_bytes = (uint8_t)ctxlen,
        .oid_bytes = sizeof prefix->oid,
        .head = {1, (uint8_t)ctxlen},
        /* The identifier in DER: a tag, a length and nine bytes. */
        .oid = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, (uint8_t)hash}};
    return 0;
}

/* Passes the prefix to `absorb`, in up to three parts, none of them empty. */
static inline void message_prefix_absorb(const message_prefix *prefix,
                                         void (*absorb)(void *state, const uint8_t *, size_t),
                                         void *state) {
    if (prefix->head_bytes) {
        absorb(state, prefix->head, prefix->head_bytes);
    }
    if (prefix->context_bytes) {
        absorb(state, prefix->context, prefix->context_bytes);
    }
    if (prefix->oid_bytes) {
        absorb(state, prefix->oid, prefix->oid_bytes);
    }
}

#endif
