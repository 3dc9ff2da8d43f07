/* Key expansion and the two modes, on plain round keys. They are constant time, and wipe nothing.
 */
#ifndef AES_MODES_H
#define AES_MODES_H

#include <stddef.h>
#include <stdint.h>

#include "aes_schedule.h"

/* Writes 4 (rounds + 1) words, for 10, 12 or 14 rounds. */
void pqc_aes_expand_key(uint32_t *sk_exp, const uint8_t *key, unsigned int rounds);

/* These take an even number of rounds. The counter is 32 bits wide, and wraps round. */
void pqc_aes_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const uint32_t *sk_exp,
                 unsigned int rounds);
void pqc_aes_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t first,
                 const uint32_t *sk_exp, unsigned int rounds);

/* Defines the calls of aes.h, or those of aes-publicinputs.h. Each ends with the statement `end`.
 */
#define AES_DEFINE_CALLS(bits, suffix, end)                                                        \
    void aes##bits##_ecb_keyexp##suffix(aes##bits##ctx##suffix *state, const uint8_t *key) {       \
        pqc_aes_expand_key(state->sk_exp, key, AES_ROUNDS(bits));                                  \
        end;                                                                                       \
    }                                                                                              \
    void aes##bits##_ctr_keyexp##suffix(aes##bits##ctx##suffix *state, const uint8_t *key) {       \
        pqc_aes_expand_key(state->sk_exp, key, AES_ROUNDS(bits));                                  \
        end;                                                                                       \
    }                                                                                              \
    void aes##bits##_ecb##suffix(uint8_t *out, const uint8_t *in, size_t nblocks,                  \
                                 const aes##bits##ctx##suffix *state) {                            \
        pqc_aes_ecb(out, in, nblocks, state->sk_exp, AES_ROUNDS(bits));                            \
        end;                                                                                       \
    }                                                                                              \
    void aes##bits##_ctr##suffix(uint8_t *out, size_t outlen, const uint8_t *iv,                   \
                                 const aes##bits##ctx##suffix *state) {                            \
        pqc_aes_ctr(out, outlen, iv, 0, state->sk_exp, AES_ROUNDS(bits));                          \
        end;                                                                                       \
    }                                                                                              \
    void aes##bits##_ctx_release##suffix(aes##bits##ctx##suffix *state) {                          \
        (void)state;                                                                               \
    }

#endif
