/* What the KEM families' tests of api.h share: buffers that show stray writes, and a randombytes
 * that repeats itself or fails. A test first makes one exchange in `known`. */
#ifndef HARNESS_KEM_EXCHANGES_H
#define HARNESS_KEM_EXCHANGES_H

#include "api.h"
#include "check.h"
#include "randombytes.h"

#define FILL 0xA5

/* Each buffer starts on a word, and has room to start later. */
#define ROOM(bytes) (((bytes) + 8) / 4 * 4)
typedef struct {
    _Alignas(4) uint8_t pk[ROOM(CRYPTO_PUBLICKEYBYTES)];
    uint8_t sk[ROOM(CRYPTO_SECRETKEYBYTES)];
    uint8_t ct[ROOM(CRYPTO_CIPHERTEXTBYTES)];
    uint8_t ss[ROOM(CRYPTO_BYTES)];
} buffers;

static buffers known, other;
static int generator_fails;

/* The same bytes at every call. Encapsulation takes the first 32 as its message. */
int randombytes(uint8_t *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint8_t)(29 * i + 1);
    }
    return generator_fails ? -1 : 0;
}

static inline int is_untouched(const void *memory, size_t count) {
    const uint8_t *bytes = memory;

    return bytes[0] == FILL && memcmp(bytes, bytes + 1, count - 1) == 0;
}

/* Whether the buffer `room` holds these bytes at this offset, and is untouched elsewhere. */
static inline int holds(const uint8_t *room, size_t offset, const uint8_t *bytes, size_t count) {
    return is_untouched(room, offset) && memcmp(room + offset, bytes, count) == 0 &&
           is_untouched(room + offset + count, ROOM(count) - offset - count);
}

/* Repeats the known exchange in `other`. Its secret key is left at other.sk + 3. */
static inline int test_unaligned(void) {
    uint8_t *pk = other.pk + 1, *sk = other.sk + 3, *ct = other.ct + 2;

    memset(&other, FILL, sizeof other);
    CHECK(crypto_kem_keypair(pk, sk) == 0 && crypto_kem_enc(ct, other.ss + 1, pk) == 0);
    CHECK(holds(other.ss, 1, known.ss, CRYPTO_BYTES));
    memset(other.ss, FILL, sizeof other.ss);
    CHECK(crypto_kem_dec(other.ss + 3, ct, sk) == 0);
    CHECK(holds(other.pk, 1, known.pk, CRYPTO_PUBLICKEYBYTES));
    CHECK(holds(other.sk, 3, known.sk, CRYPTO_SECRETKEYBYTES));
    CHECK(holds(other.ct, 2, known.ct, CRYPTO_CIPHERTEXTBYTES));
    CHECK(holds(other.ss, 3, known.ss, CRYPTO_BYTES));
    return 1;
}

static inline int test_failing_generator(void) {
    memset(&other, FILL, sizeof other);
    generator_fails = 1;
    CHECK(crypto_kem_keypair(other.pk, other.sk) == -1);
    CHECK(crypto_kem_enc(other.ct, other.ss, known.pk) == -1);
    generator_fails = 0;
    CHECK(is_untouched(&other, sizeof other));
    return 1;
}

#endif
