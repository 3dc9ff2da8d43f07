/* stream.h for the SHAKE sets (section 11.1). */
#include "stream.h"

void slh_stream_init(slh_stream *stream) {
    shake256_inc_init(stream);
}

void slh_stream_absorb(void *stream, const uint8_t *in, size_t bytes) {
    shake256_inc_absorb(stream, in, bytes);
}

void slh_stream_finish(slh_stream *stream, uint8_t *out, size_t bytes) {
    shake256_inc_finalize(stream);
    shake256_inc_squeeze(out, bytes, stream);
}

void slh_prf_msg_begin(slh_stream *stream, const uint8_t *sk_prf, const uint8_t *opt_rand) {
    slh_stream_init(stream);
    slh_stream_absorb(stream, sk_prf, SLH_N);
    slh_stream_absorb(stream, opt_rand, SLH_N);
}

void slh_prf_msg_end(slh_stream *stream, uint8_t r[SLH_N],
                     const uint8_t *sk_prf __attribute__((unused))) {
    slh_stream_finish(stream, r, SLH_N);
}

void slh_h_msg_end(slh_stream *stream, uint8_t digest[SLH_DIGEST_BYTES],
                   const uint8_t *r __attribute__((unused)),
                   const uint8_t *pk __attribute__((unused))) {
    slh_stream_finish(stream, digest, SLH_DIGEST_BYTES);
}
