/* stream.h for the SHA2 sets (section 11.2). */
#include "stream.h"

#include "byte_order.h"

enum { HMAC_INNER_PAD = 0x36, HMAC_OUTER_PAD = 0x5c };

void slh_stream_init(slh_stream *stream) {
    SLH_SHA(_inc_init)(&stream->hash);
    stream->filled = 0;
}

void slh_stream_absorb(void *any, const uint8_t *in, size_t bytes) {
    slh_stream *const stream = any;

    while (bytes > 0) {
        const size_t room = SLH_SHA_BLOCK_BYTES - stream->filled;
        size_t count = bytes < room ? bytes : room;

        if (count == SLH_SHA_BLOCK_BYTES) {
            count = bytes - bytes % SLH_SHA_BLOCK_BYTES;
            SLH_SHA(_inc_blocks)(&stream->hash, in, count / SLH_SHA_BLOCK_BYTES);
        } else {
            memcpy(stream->block + stream->filled, in, count);
            stream->filled = (stream->filled + count) % SLH_SHA_BLOCK_BYTES;
            if (stream->filled == 0) {
                SLH_SHA(_inc_blocks)(&stream->hash, stream->block, 1);
            }
        }
        in += count;
        bytes -= count;
    }
}

void slh_stream_finish(slh_stream *stream, uint8_t *out, size_t bytes) {
    uint8_t digest[SLH_SHA_BYTES];

    SLH_SHA(_inc_finalize)(digest, &stream->hash, stream->block, stream->filled);
    memcpy(out, digest, bytes);
}

/* Starts one of the two hashes of HMAC (FIPS 198-1), whose key has n bytes. */
static void begin_keyed(slh_stream *stream, const uint8_t *key, uint8_t pad) {
    slh_stream_init(stream);
    memset(stream->block, pad, SLH_SHA_BLOCK_BYTES);
    for (size_t i = 0; i < SLH_N; i++) {
        stream->block[i] ^= key[i];
    }
    SLH_SHA(_inc_blocks)(&stream->hash, stream->block, 1);
}

void slh_prf_msg_begin(slh_stream *stream, const uint8_t *sk_prf, const uint8_t *opt_rand) {
    begin_keyed(stream, sk_prf, HMAC_INNER_PAD);
    slh_stream_absorb(stream, opt_rand, SLH_N);
}

void slh_prf_msg_end(slh_stream *stream, uint8_t r[SLH_N], const uint8_t *sk_prf) {
    uint8_t inner[SLH_SHA_BYTES];

    slh_stream_finish(stream, inner, sizeof inner);
    begin_keyed(stream, sk_prf, HMAC_OUTER_PAD);
    slh_stream_absorb(stream, inner, sizeof inner);
    slh_stream_finish(stream, r, SLH_N);
}

/* MGF1 (RFC 8017, B.2.1) of R || PK.seed || the stream's hash. */
void slh_h_msg_end(slh_stream *stream, uint8_t digest[SLH_DIGEST_BYTES], const uint8_t *r,
                   const uint8_t *pk) {
    uint8_t hash_and_counter[SLH_SHA_BYTES + 4];

    slh_stream_finish(stream, hash_and_counter, SLH_SHA_BYTES);
    for (uint32_t done = 0; done < SLH_DIGEST_BYTES; done += SLH_SHA_BYTES) {
        const size_t left = SLH_DIGEST_BYTES - done;

        store_be32(hash_and_counter + SLH_SHA_BYTES, done / SLH_SHA_BYTES);
        slh_stream_init(stream);
        slh_stream_absorb(stream, r, SLH_N);
        slh_stream_absorb(stream, pk, SLH_N);
        slh_stream_absorb(stream, hash_and_counter, sizeof hash_and_counter);
        slh_stream_finish(stream, digest + done, left < SLH_SHA_BYTES ? left : SLH_SHA_BYTES);
    }
}
