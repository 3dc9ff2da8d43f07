/* The verdicts that the specification gives on crafted signatures and keys. The changes that must
 * be accepted build on each other. */
#include "api.h"
#include "check.h"
#include "elements.h"

#if __has_include("backend.h")
#include "pieces.h"
#define VERIFIES_IN_PIECES
#endif

#if MEDS_VERSION == MEDS_2024
#define PACKS MEDS_W /* in all the responses */
#define PACK_ROWS 2
#else
#define PACKS (2 * MEDS_W)
#define PACK_ROWS MEDS_M
#endif
#define PACK_ELEMENTS (PACK_ROWS * MEDS_M)
#define PACK_BYTES MEDS_PACKED_BYTES(PACK_ELEMENTS)
#define CODE_ELEMENTS (MEDS_ROW1_STORED + (MEDS_K - 2) * MEDS_TAIL)

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static const uint8_t message[] = "crafted";

static int accepted(void) {
    return crypto_sign_verify(sig, sizeof sig, message, sizeof message, pk) == 0;
}

/* Any change to a response also changes the digest. Only a verifier that works in pieces can show
 * that it refused the response itself. */
static int refused(void) {
#ifdef VERIFIES_IN_PIECES
    meds_verify_state state;
    return meds_verify_init(&state, sig, sizeof sig, pk) != 0 && !accepted();
#else
    return !accepted();
#endif
}

/* Multiplies a Pack by the scalar that turns its first non-zero element into `target`. */
static void scale(uint8_t *pack, uint32_t target) {
    size_t first = 0;
    uint32_t scalar = 1;

    while (get_element(pack, first) == 0) {
        first++;
    }
    for (const uint32_t x = get_element(pack, first); scalar * x % MEDS_Q != target;) {
        scalar++;
    }
    for (size_t i = 0; i < PACK_ELEMENTS; i++) {
        set_element(pack, i, get_element(pack, i) * scalar % MEDS_Q);
    }
}

static int test_scaled_responses(void) {
    size_t length;

    CHECK(crypto_sign_keypair(pk, sk) == 0);
    CHECK(crypto_sign_signature(sig, &length, message, sizeof message, sk) == 0);
    for (size_t i = 0; i < PACKS; i++) {
        scale(sig + i * PACK_BYTES, 1 + i % 2);
    }
    CHECK(accepted());
    return 1;
}

/* Writes q + x for each x where that fits, and counts them. */
static size_t add_q(uint8_t *pack, size_t elements) {
    size_t changed = 0;

    for (size_t i = 0; i < elements; i++) {
        const uint32_t raised = get_element(pack, i) + MEDS_Q;
        if (raised < 1u << MEDS_BITS) {
            set_element(pack, i, raised);
            changed++;
        }
    }
    return changed;
}

static int test_non_canonical(void) {
    size_t in_key = 0;

    for (size_t i = 0; i < PACKS; i++) {
        CHECK(add_q(sig + i * PACK_BYTES, PACK_ELEMENTS) > 0);
    }
    for (size_t i = 1; i < MEDS_S; i++) {
        in_key += add_q(pk + MEDS_PK_CODE(i), CODE_ELEMENTS);
    }
    CHECK(in_key > 0);
    CHECK(accepted());
    return 1;
}

/* Sets the bits that fill the last byte of a Pack, and says whether there are any. */
static int fill_padding(uint8_t *pack, size_t elements) {
    const size_t bits = elements * MEDS_BITS;

    if (bits % 8 != 0) {
        pack[bits / 8] |= (uint8_t)(0xFF << bits % 8);
    }
    return bits % 8 != 0;
}

static int test_ignored_bits(void) {
    static const uint8_t unused[MEDS_SEED_BYTES];
    int changed = 0;

    for (size_t i = 0; i < PACKS; i++) {
        changed |= fill_padding(sig + i * PACK_BYTES, PACK_ELEMENTS);
    }
    for (size_t i = 1; i < MEDS_S; i++) {
        changed |= fill_padding(pk + MEDS_PK_CODE(i), CODE_ELEMENTS);
    }
    uint8_t *last_seed = sig + MEDS_SIG_DIGEST - MEDS_SEED_BYTES;
    for (; memcmp(last_seed, unused, MEDS_SEED_BYTES) == 0; last_seed -= MEDS_SEED_BYTES) {
        memset(last_seed, 0xFF, MEDS_SEED_BYTES);
        changed = 1;
    }
    if (changed) {
        CHECK(accepted());
    } else {
        hal_send_str("note: this set has no padding and no unused path");
    }
    last_seed[MEDS_SEED_BYTES - 1] ^= 0x80;
    CHECK(!accepted());
    last_seed[MEDS_SEED_BYTES - 1] ^= 0x80;
    return 1;
}

/* The first two Packs are both matrices of a round 1 response, or two responses of 2024. */
static int test_singular_responses(void) {
    uint8_t saved[PACK_BYTES];

    for (uint8_t *pack = sig; pack < sig + 2 * PACK_BYTES; pack += PACK_BYTES) {
        memcpy(saved, pack, sizeof saved);
        for (size_t j = 0; j < MEDS_M; j++) {
            set_element(pack, PACK_ELEMENTS - MEDS_M + j, get_element(pack, j));
        }
        CHECK(refused()); /* the last row repeats the first */
        for (size_t i = 0; i < PACK_ELEMENTS; i++) {
            set_element(pack, i, MEDS_Q);
        }
        CHECK(refused()); /* zero, though no element reads 0 */
        memcpy(pack, saved, sizeof saved);
    }
    return 1;
}

/* Codewords of rank 1, and then of rank 2 at most. */
static int test_singular_keys(void) {
    for (uint32_t value = MEDS_Q; value >= MEDS_Q - 1; value--) {
        for (size_t i = 1; i < MEDS_S; i++) {
            for (size_t j = 0; j < CODE_ELEMENTS; j++) {
                set_element(pk + MEDS_PK_CODE(i), j, value);
            }
        }
        CHECK(!accepted());
    }
    return 1;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    RUN(scaled_responses);
    RUN(non_canonical);
    RUN(ignored_bits);
    RUN(singular_responses);
    RUN(singular_keys);
    return 0;
}
