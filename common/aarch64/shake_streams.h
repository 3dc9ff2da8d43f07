/* Many SHAKE streams (FIPS 202) of one seed, four at a time. Stream i is the output for the seed
 * followed by nonce i, which is how ML-KEM and ML-DSA draw their polynomials.
 *
 * Timing depends on the lengths, and on how many blocks each stream needs. The Keccak states are
 * wiped, but spilled registers are left to the caller's wipe of the stack. */
#ifndef SHAKE_STREAMS_H
#define SHAKE_STREAMS_H

#include <stddef.h>
#include <stdint.h>

/* Takes the next block of a stream, which has `rate` bytes and is followed by 16 that may be read
 * but mean nothing. `progress` is what the call for the stream's last block returned, or 0. */
typedef size_t shake_reader(void *context, size_t stream, size_t progress, const uint8_t *block);

typedef struct {
    size_t rate; /* SHAKE128_RATE or SHAKE256_RATE */
    const uint8_t *seed;
    size_t seed_bytes; /* 32 or 64 */
    const uint16_t *nonces;
    size_t nonce_bytes; /* 1 or 2, little-endian. A nonce must fit in them. */
    size_t count;
    shake_reader *read;
    void *context;
    size_t goal; /* a stream ends when its progress is at least this */
} shake_streams;

/* Reads every stream to its end. Blocks of different streams come in no fixed order. */
void read_shake_streams(const shake_streams *streams);

#endif
