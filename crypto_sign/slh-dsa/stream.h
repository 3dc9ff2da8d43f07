/* The hash that a set uses for input of any length: SHAKE256, or SHA-256 if n = 16 and otherwise
 * SHA-512 (section 11). The two functions of the message, PRF_msg and H_msg, are made from it. */
#ifndef SLH_STREAM_H
#define SLH_STREAM_H

#include <stddef.h>
#include <stdint.h>

#include "sizes.h"

#if SLH_SHA2
#include "sha2.h"

#if SLH_N == 16
#define SLH_SHA(suffix) sha256##suffix
#define SLH_SHA_BYTES 32
#else
#define SLH_SHA(suffix) sha512##suffix
#define SLH_SHA_BYTES 64
#endif
#define SLH_SHA_BLOCK_BYTES (2 * SLH_SHA_BYTES)

typedef struct {
    SLH_SHA(ctx) hash;
    uint8_t block[SLH_SHA_BLOCK_BYTES];
    size_t filled;
} slh_stream;
#else
#include "fips202.h"

typedef shake256incctx slh_stream;
#endif

#define slh_stream_init SLH_NAME(stream_init)
#define slh_stream_absorb SLH_NAME(stream_absorb)
#define slh_stream_finish SLH_NAME(stream_finish)
#define slh_prf_msg_begin SLH_NAME(prf_msg_begin)
#define slh_prf_msg_end SLH_NAME(prf_msg_end)
#define slh_h_msg_end SLH_NAME(h_msg_end)

void slh_stream_init(slh_stream *stream);
/* `stream` is an slh_stream. Its type here lets message_prefix_absorb call this function. */
void slh_stream_absorb(void *stream, const uint8_t *in, size_t bytes);
/* With SHA-2, `bytes` is at most SLH_SHA_BYTES. The stream may still hold secrets afterwards. */
void slh_stream_finish(slh_stream *stream, uint8_t *out, size_t bytes);

/* R = PRF_msg(SK.prf, opt_rand, M). Absorb M between the two calls. */
void slh_prf_msg_begin(slh_stream *stream, const uint8_t *sk_prf, const uint8_t *opt_rand);
void slh_prf_msg_end(slh_stream *stream, uint8_t r[SLH_N], const uint8_t *sk_prf);

/* digest = H_msg(R, PK.seed, PK.root, M). Absorb M between the two calls. */
static inline void slh_h_msg_begin(slh_stream *stream, const uint8_t *r, const uint8_t *pk) {
    slh_stream_init(stream);
    slh_stream_absorb(stream, r, SLH_N);
    slh_stream_absorb(stream, pk, SLH_PK_BYTES);
}
void slh_h_msg_end(slh_stream *stream, uint8_t digest[SLH_DIGEST_BYTES], const uint8_t *r,
                   const uint8_t *pk);

#endif
