/* Constant-time AES encryption (FIPS 197), with pqm4's interface.
 *
 * Buffers may have any alignment, and ECB may work in place. CTR writes the raw keystream of a
 * 12-byte nonce and a 32-bit big-endian counter, which starts at 0 in every call. Either key
 * expansion serves both modes. Calls wipe their temporaries, but *_release does nothing: whoever
 * put a secret key into a context wipes it. */
#ifndef AES_H
#define AES_H

#include <stddef.h>
#include <stdint.h>

#define AES128_KEYBYTES 16
#define AES192_KEYBYTES 24
#define AES256_KEYBYTES 32
#define AESCTR_NONCEBYTES 12
#define AES_BLOCKBYTES 16

typedef struct {
    uint32_t sk_exp[88];
} aes128ctx;

void aes128_ecb_keyexp(aes128ctx *state, const uint8_t *key);
void aes128_ctr_keyexp(aes128ctx *state, const uint8_t *key);
void aes128_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes128ctx *state);
void aes128_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes128ctx *state);
void aes128_ctx_release(aes128ctx *state);

typedef struct {
    uint32_t sk_exp[104];
} aes192ctx;

void aes192_ecb_keyexp(aes192ctx *state, const uint8_t *key);
void aes192_ctr_keyexp(aes192ctx *state, const uint8_t *key);
void aes192_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes192ctx *state);
void aes192_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes192ctx *state);
void aes192_ctx_release(aes192ctx *state);

typedef struct {
    uint32_t sk_exp[120];
} aes256ctx;

void aes256_ecb_keyexp(aes256ctx *state, const uint8_t *key);
void aes256_ctr_keyexp(aes256ctx *state, const uint8_t *key);
void aes256_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes256ctx *state);
void aes256_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes256ctx *state);
void aes256_ctx_release(aes256ctx *state);

#endif
