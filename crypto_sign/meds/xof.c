#include "xof.h"

#include "ct.h"
#include "fips202.h"

void xof_salted(void *out, size_t length, const uint8_t salt[MEDS_SALT_BYTES],
                const uint8_t seed[MEDS_SEED_BYTES], uint32_t index) {
    uint8_t input[MEDS_SALT_BYTES + MEDS_SEED_BYTES + 4];

    memcpy(input, salt, MEDS_SALT_BYTES);
    memcpy(input + MEDS_SALT_BYTES, seed, MEDS_SEED_BYTES);
    for (int i = 0; i < 4; i++) {
        input[MEDS_SALT_BYTES + MEDS_SEED_BYTES + i] = (uint8_t)(index >> (8 * i));
    }
    shake256(out, length, input, sizeof input);
    ct_wipe(input, sizeof input);
}

/* The fewest bytes that hold `largest`, little-endian, masked to its bit length. */
static uint32_t draw(shake256incctx *stream, uint32_t largest) {
    uint8_t bytes[2] = {0, 0};

    shake256_inc_squeeze(bytes, largest > 0xFF ? 2 : 1, stream);
    return (bytes[0] | (uint32_t)bytes[1] << 8) & (UINT32_MAX >> __builtin_clz(largest));
}

void expand_challenge(uint8_t *h, const uint8_t digest[MEDS_DIGEST_BYTES],
                      const meds_protocol *protocol) {
    shake256incctx stream;

    shake256_inc_init(&stream);
    shake256_inc_absorb(&stream, digest, MEDS_DIGEST_BYTES);
    shake256_inc_finalize(&stream);
    memset(h, 0, protocol->rounds);
    for (size_t set = 0; set < protocol->responses; set++) {
        uint32_t position, value;
        do {
            position = draw(&stream, protocol->rounds - 1u);
        } while (position >= protocol->rounds || h[position] != 0);
        do {
            value = draw(&stream, protocol->codes - 1u);
        } while (value == 0 || value >= protocol->codes);
        h[position] = (uint8_t)value;
    }
}
