/* pieces.h. The key passes through one small buffer, as it would on its way from a serial line. */
#include "check.h"
#include "pieces.h"

#define LONGEST_PIECE 257

static uint8_t pk[CRYPTO_PUBLICKEYBYTES + 1], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static const uint8_t message[] = "a key larger than RAM";
static ov_verify_state state;

/* Pieces grow by `growth` bytes each, and start again from 0. */
static int verify_in_pieces(size_t key_bytes, size_t growth) {
    uint8_t piece[LONGEST_PIECE];

    ov_verify_init(&state, sig, sizeof sig, message, sizeof message);
    for (size_t at = 0, size = 0; at < key_bytes; size = (size + growth) % LONGEST_PIECE) {
        const size_t bytes = size < key_bytes - at ? size : key_bytes - at;
        memcpy(piece, pk + at, bytes);
        ov_verify_key(&state, piece, bytes);
        at += bytes;
    }
    return ov_verify_final(&state);
}

static int test_pieces(void) {
    CHECK(verify_in_pieces(CRYPTO_PUBLICKEYBYTES, 1) == 0);
    CHECK(verify_in_pieces(CRYPTO_PUBLICKEYBYTES, 100) == 0);
    CHECK(ov_verify_final(&state) == -1 && ov_verify_key(&state, pk, 0) == -1);
    return 1;
}

static int test_rejections(void) {
    size_t last = OV_N - 1;

    CHECK(verify_in_pieces(CRYPTO_PUBLICKEYBYTES - 1, 7) == -1);
    CHECK(verify_in_pieces(CRYPTO_PUBLICKEYBYTES + 1, 7) == -1);
    CHECK(ov_verify_init(&state, sig, sizeof sig - 1, message, sizeof message) == -1);
    CHECK(ov_verify_key(&state, pk, CRYPTO_PUBLICKEYBYTES) == -1 && ov_verify_final(&state) == -1);

    /* A cell near the key's end whose monomial is not zero. */
    while (get_element(sig, last) == 0) {
        last--;
    }
    pk[OV_PK_C + OV_CELL * OV_TRIANGLE_ROW(OV_M, last - OV_V) + OV_CELL - 1] ^= 0x80;
    CHECK(verify_in_pieces(CRYPTO_PUBLICKEYBYTES, 7) == -1);
    return 1;
}

int main(void) {
    size_t length;

    hal_setup(CLOCK_FAST);
    crypto_sign_keypair(pk, sk);
    crypto_sign_signature(sig, &length, message, sizeof message, sk);
    RUN(pieces);
    RUN(rejections);
    return 0;
}
