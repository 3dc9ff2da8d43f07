/* Encapsulation: the specification's Encaps. With (e0, e1) = H(m) for a random message m, the
 * ciphertext is c0 = e0 + e1 h and c1 = m + L(e0, e1), and the shared secret is K(m, ct). */
#include "api.h"
#include "poly.h"
#include "randombytes.h"
#include "wipe.h"

DEFINE_CALLEE_WIPE(BIKE_KERNEL_STACK)

typedef struct {
    uint8_t m[BIKE_RANDOM_BYTES]; /* the known answers draw 64 bytes; m is the first 32 */
    uint32_t list[BIKE_T];
    poly e[2], h;
#ifdef KECCAK_WAYS
    poly c0;
#endif
    error_work multiplying;
} sender;

static __attribute__((noinline)) void encapsulate(sender *s, uint8_t *ct, uint8_t *ss,
                                                  const uint8_t *pk) {
    choose_error(s->list, s->m);
    set_positions(&s->e[0], s->list, BIKE_T, 0);
    set_positions(&s->e[1], s->list, BIKE_T, BIKE_R);
#ifdef KECCAK_WAYS
    s->c0 = s->e[0];
    unpack(&s->h, pk);
    add_error_product(&s->c0, &s->h, s->list, &s->e[1], &s->multiplying);
    memcpy(ct, packed(&s->c0), BIKE_BYTES);
    mask_and_derive(ct, ss, s->m, s->e);
#else
    /* L comes first, so that c0 can take the place of e0. */
    mask_message(ct + BIKE_BYTES, s->m, s->e);
    unpack(&s->h, pk);
    add_error_product(&s->e[0], &s->h, s->list, &s->e[1], &s->multiplying);
    memcpy(ct, packed(&s->e[0]), BIKE_BYTES);
    derive_secret(ss, s->m, ct);
#endif
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    sender s;
    const int ok = randombytes(s.m, sizeof s.m) == 0;

    if (ok) {
        encapsulate(&s, ct, ss, pk);
    }
    ct_wipe(&s, sizeof s);
    wipe_callee_stack();
    return ok ? 0 : -1;
}
