#include "nistseedexpander.h"

#include "aes.h"
#include "byte_order.h"
#include "ct.h"

#define DIVERSIFIER_BYTES 8
#define COUNTER_OFFSET 12

int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier,
                      size_t maxlen) {
    if (maxlen != (uint32_t)maxlen) {
        return RNG_BAD_MAXLEN;
    }
    memset(state, 0, sizeof *state);
    memcpy(state->key, seed, sizeof state->key);
    memcpy(state->ctr, diversifier, DIVERSIFIER_BYTES);
    store_be32(state->ctr + DIVERSIFIER_BYTES, (uint32_t)maxlen);
    state->buffer_pos = AES_BLOCKBYTES;
    state->length_remaining = maxlen;
    return RNG_SUCCESS;
}

static size_t take_buffered(AES_XOF_struct *state, uint8_t *out, size_t wanted) {
    const size_t held = AES_BLOCKBYTES - state->buffer_pos, count = wanted < held ? wanted : held;

    memcpy(out, state->buffer + state->buffer_pos, count);
    state->buffer_pos += count;
    return count;
}

static void next_blocks(AES_XOF_struct *state, uint8_t *out, size_t nblocks, const aes256ctx *aes) {
    for (size_t i = 0; i < nblocks; i++) {
        memcpy(out + AES_BLOCKBYTES * i, state->ctr, AES_BLOCKBYTES);
        store_be32(state->ctr + COUNTER_OFFSET, load_be32(state->ctr + COUNTER_OFFSET) + 1);
    }
    aes256_ecb(out, out, nblocks, aes);
}

int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t outlen) {
    if (out == NULL) {
        return RNG_BAD_OUTBUF;
    }
    if (outlen >= state->length_remaining) {
        return RNG_BAD_REQ_LEN;
    }
    state->length_remaining -= outlen;
    const size_t taken = take_buffered(state, out, outlen);
    if (taken < outlen) {
        const size_t tail = (outlen - taken) % AES_BLOCKBYTES;
        aes256ctx aes;

        aes256_ecb_keyexp(&aes, state->key);
        next_blocks(state, out + taken, (outlen - taken) / AES_BLOCKBYTES, &aes);
        if (tail > 0) {
            next_blocks(state, state->buffer, 1, &aes);
            state->buffer_pos = 0;
            take_buffered(state, out + (outlen - tail), tail);
        }
        ct_wipe(&aes, sizeof aes);
    }
    return RNG_SUCCESS;
}
