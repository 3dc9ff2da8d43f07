/* F and T (section 11). In every set, PRF is F of SK.seed, and H is T of two nodes. */
#include "ref.h"
#include "stream.h"

#if SLH_SHA2
enum { COMPRESSED_BYTES = 22, SHA256_BLOCK_BYTES = 64 };

/* Writes PK.seed, zeros to the end of its block, and the compressed address (section 11.2). */
static void write_head(uint8_t *out, size_t block_bytes, const uint8_t *pk_seed, ADRS adrs) {
    memset(out, 0, block_bytes);
    memcpy(out, pk_seed, n);
    out += block_bytes;
    out[0] = adrs.bytes[3];
    memcpy(out + 1, adrs.bytes + 8, 8);
    memcpy(out + 9, adrs.bytes + 19, 13);
}

void F(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *M) {
    uint8_t in[SHA256_BLOCK_BYTES + COMPRESSED_BYTES + n], digest[32];

    write_head(in, SHA256_BLOCK_BYTES, pk_seed, adrs);
    memcpy(in + SHA256_BLOCK_BYTES + COMPRESSED_BYTES, M, n);
    sha256(digest, in, sizeof in);
    memcpy(out, digest, n);
}

static void absorb_head(slh_stream *stream, const uint8_t *pk_seed, ADRS adrs) {
    uint8_t head[SLH_SHA_BLOCK_BYTES + COMPRESSED_BYTES];

    write_head(head, SLH_SHA_BLOCK_BYTES, pk_seed, adrs);
    slh_stream_absorb(stream, head, sizeof head);
}
#else
void F(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *M) {
    T(out, pk_seed, adrs, M, 1);
}

static void absorb_head(slh_stream *stream, const uint8_t *pk_seed, ADRS adrs) {
    slh_stream_absorb(stream, pk_seed, n);
    slh_stream_absorb(stream, adrs.bytes, sizeof adrs.bytes);
}
#endif

void T(uint8_t *out, const uint8_t *pk_seed, ADRS adrs, const uint8_t *M, size_t l) {
    slh_stream stream;

    slh_stream_init(&stream);
    absorb_head(&stream, pk_seed, adrs);
    slh_stream_absorb(&stream, M, l * n);
    slh_stream_finish(&stream, out, n);
}
