/* NIST's seed expander: AES-256, in constant time, on the blocks diversifier || maxlen || counter.
 * The last two are 32 bits and big-endian. Whoever put a secret seed into a state wipes it. */
#ifndef NISTSEEDEXPANDER_H
#define NISTSEEDEXPANDER_H

#include <stddef.h>
#include <stdint.h>

#define NISTSEEDEXPANDER_SEED_LEN 32

#define RNG_SUCCESS 0
#define RNG_BAD_MAXLEN (-1)
#define RNG_BAD_OUTBUF (-2)
#define RNG_BAD_REQ_LEN (-3)

typedef struct {
    uint8_t buffer[16];
    size_t buffer_pos;
    size_t length_remaining;
    uint8_t key[NISTSEEDEXPANDER_SEED_LEN];
    uint8_t ctr[16];
} AES_XOF_struct;

/* The diversifier has 8 bytes. Returns RNG_BAD_MAXLEN unless maxlen is below 2^32. */
int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier,
                      size_t maxlen);

/* Returns RNG_BAD_OUTBUF for a null `out`, and RNG_BAD_REQ_LEN unless the output so far stays below
 * maxlen. Then neither the state nor `out` changes. */
int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t outlen);

#endif
