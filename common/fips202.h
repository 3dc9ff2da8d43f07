/* SHA-3 and SHAKE (FIPS 202), with pqm4's interface.
 *
 * Contexts are plain structs that may be copied. Buffers may have any alignment. The one-shot
 * calls and sha3_*_inc_finalize wipe their state. The *_release calls do nothing: whoever put a
 * secret into a context wipes it.
 *
 * Schemes written for pqm4 rely on the contexts' sizes, and on word 25 of an incremental context:
 * while absorbing it counts the bytes taken into the current block, and while squeezing the bytes
 * of that block still unread.
 */
#ifndef FIPS202_H
#define FIPS202_H

#include <stddef.h>
#include <stdint.h>

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_384_RATE 104
#define SHA3_512_RATE 72

typedef struct {
    uint64_t ctx[25];
} shake128ctx;

typedef struct {
    uint64_t ctx[25];
} shake256ctx;

typedef struct {
    uint64_t ctx[26];
} shake128incctx;

typedef struct {
    uint64_t ctx[26];
} shake256incctx;

typedef struct {
    uint64_t ctx[26];
} sha3_256incctx;

typedef struct {
    uint64_t ctx[26];
} sha3_384incctx;

typedef struct {
    uint64_t ctx[26];
} sha3_512incctx;

/* One-shot. The output may overlap the input. */
void shake128(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
void shake256(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
void sha3_256(uint8_t *out, const uint8_t *in, size_t inlen);
void sha3_384(uint8_t *out, const uint8_t *in, size_t inlen);
void sha3_512(uint8_t *out, const uint8_t *in, size_t inlen);

/* Whole input at once (absorb clears, absorbs and pads), then output in blocks of the rate. */
void shake128_absorb(shake128ctx *state, const uint8_t *in, size_t inlen);
void shake128_squeezeblocks(uint8_t *out, size_t nblocks, shake128ctx *state);
void shake128_ctx_clone(shake128ctx *dest, const shake128ctx *src);
void shake128_ctx_release(shake128ctx *state);

void shake256_absorb(shake256ctx *state, const uint8_t *in, size_t inlen);
void shake256_squeezeblocks(uint8_t *out, size_t nblocks, shake256ctx *state);
void shake256_ctx_clone(shake256ctx *dest, const shake256ctx *src);
void shake256_ctx_release(shake256ctx *state);

/* Incremental: init, absorb any number of times, finalize, then (SHAKE) squeeze likewise. */
void shake128_inc_init(shake128incctx *state);
void shake128_inc_absorb(shake128incctx *state, const uint8_t *in, size_t inlen);
void shake128_inc_finalize(shake128incctx *state);
void shake128_inc_squeeze(uint8_t *out, size_t outlen, shake128incctx *state);
void shake128_inc_ctx_clone(shake128incctx *dest, const shake128incctx *src);
void shake128_inc_ctx_release(shake128incctx *state);

void shake256_inc_init(shake256incctx *state);
void shake256_inc_absorb(shake256incctx *state, const uint8_t *in, size_t inlen);
void shake256_inc_finalize(shake256incctx *state);
void shake256_inc_squeeze(uint8_t *out, size_t outlen, shake256incctx *state);
void shake256_inc_ctx_clone(shake256incctx *dest, const shake256incctx *src);
void shake256_inc_ctx_release(shake256incctx *state);

void sha3_256_inc_init(sha3_256incctx *state);
void sha3_256_inc_absorb(sha3_256incctx *state, const uint8_t *in, size_t inlen);
void sha3_256_inc_finalize(uint8_t *out, sha3_256incctx *state);
void sha3_256_inc_ctx_clone(sha3_256incctx *dest, const sha3_256incctx *src);
void sha3_256_inc_ctx_release(sha3_256incctx *state);

void sha3_384_inc_init(sha3_384incctx *state);
void sha3_384_inc_absorb(sha3_384incctx *state, const uint8_t *in, size_t inlen);
void sha3_384_inc_finalize(uint8_t *out, sha3_384incctx *state);
void sha3_384_inc_ctx_clone(sha3_384incctx *dest, const sha3_384incctx *src);
void sha3_384_inc_ctx_release(sha3_384incctx *state);

void sha3_512_inc_init(sha3_512incctx *state);
void sha3_512_inc_absorb(sha3_512incctx *state, const uint8_t *in, size_t inlen);
void sha3_512_inc_finalize(uint8_t *out, sha3_512incctx *state);
void sha3_512_inc_ctx_clone(sha3_512incctx *dest, const sha3_512incctx *src);
void sha3_512_inc_ctx_release(sha3_512incctx *state);

/* cSHAKE (SP 800-185) with an empty name, customised by `cstm` as two little-endian bytes. */
void cshake128_simple(uint8_t *out, size_t outlen, uint16_t cstm, const uint8_t *in, size_t inlen);
void cshake128_simple_absorb(shake128ctx *state, uint16_t cstm, const uint8_t *in, size_t inlen);
void cshake128_simple_squeezeblocks(uint8_t *out, size_t nblocks, shake128ctx *state);

void cshake256_simple(uint8_t *out, size_t outlen, uint16_t cstm, const uint8_t *in, size_t inlen);
void cshake256_simple_absorb(shake256ctx *state, uint16_t cstm, const uint8_t *in, size_t inlen);
void cshake256_simple_squeezeblocks(uint8_t *out, size_t nblocks, shake256ctx *state);

#endif
