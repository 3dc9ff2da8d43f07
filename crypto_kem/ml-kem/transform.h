/* The steps that turn K-PKE into a KEM (FIPS 203, section 6), for plain and expanded keys alike.
 *
 * Each operation keeps its secrets in one kem_work, and works on it in a function of its own. Then
 * wipe_work() clears that struct, and whatever the function and its callees left on the stack. */
#ifndef MLKEM_TRANSFORM_H
#define MLKEM_TRANSFORM_H

#include "byte_order.h"
#include "ct.h"
#include "fips202.h"
#include "pke.h"
#include "randombytes.h"

#define MLKEM_INLINE static inline __attribute__((always_inline))

typedef struct {
    union {
        pke_work pke;
        struct {
            union {
                sha3_256incctx h;
                sha3_512incctx g;
                shake256incctx j;
            };
            uint8_t digest[MLKEM_SEED_BYTES];
        } hash;
    };
    encryption e;
} kem_work;

CT_DEFINE_STACK_WIPE(wipe_callee_stack, MLKEM_CALLEE_STACK)

MLKEM_INLINE void wipe_work(kem_work *w) {
    ct_wipe(w, sizeof *w);
    wipe_callee_stack();
}

/* Copies the caller's coins, or draws them if that is NULL. Returns whether it could. */
MLKEM_INLINE int take_coins(uint8_t *to, const uint8_t *coins, size_t count) {
    if (!coins) {
        return randombytes(to, count) == 0;
    }
    memcpy(to, coins, count);
    return 1;
}

/* H(ek), of equation 4.4. */
MLKEM_INLINE void hash_key(kem_work *w, uint8_t digest[MLKEM_SEED_BYTES], const uint8_t *ek) {
    sha3_256_inc_init(&w->hash.h);
    sha3_256_inc_absorb(&w->hash.h, ek, MLKEM_EK_BYTES);
    sha3_256_inc_finalize(digest, &w->hash.h);
}

/* key_and_r = G(m, tail), of equation 4.5. */
MLKEM_INLINE void hash_message(kem_work *w, const uint8_t *tail, size_t count) {
    sha3_512_inc_init(&w->hash.g);
    sha3_512_inc_absorb(&w->hash.g, w->e.m, MLKEM_SEED_BYTES);
    sha3_512_inc_absorb(&w->hash.g, tail, count);
    sha3_512_inc_finalize(w->e.key_and_r, &w->hash.g);
}

/* Readies the encryption of m under the key whose hash is h. See pke.h for `out` and `expected`. */
MLKEM_INLINE void begin_encryption(kem_work *w, const uint8_t h[MLKEM_SEED_BYTES], uint8_t *out,
                                   const uint8_t *expected) {
    hash_message(w, h, MLKEM_SEED_BYTES);
    w->e.out = out;
    w->e.expected = expected;
    w->e.difference = 0;
}

/* Implicit rejection: the secret is J(z, c) if encrypting again did not give c. */
MLKEM_INLINE void choose_secret(kem_work *w, uint8_t *ss, const uint8_t z[MLKEM_SEED_BYTES]) {
    shake256_inc_init(&w->hash.j);
    shake256_inc_absorb(&w->hash.j, z, MLKEM_SEED_BYTES);
    shake256_inc_absorb(&w->hash.j, w->e.expected, MLKEM_CT_BYTES);
    shake256_inc_finalize(&w->hash.j);
    shake256_inc_squeeze(w->hash.digest, MLKEM_SEED_BYTES, &w->hash.j);

    const uint32_t rejected = ct_nonzero(w->e.difference);
    for (size_t i = 0; i < MLKEM_SEED_BYTES; i += 4) {
        store_le32(ss + i, ct_select(rejected, load_le32(w->hash.digest + i),
                                     load_le32(w->e.key_and_r + i)));
    }
}

#endif
