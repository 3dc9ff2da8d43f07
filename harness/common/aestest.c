/* pqm4's aestest: the common AES code against the examples of FIPS 197, appendix C. */
#include <string.h>

#include "aes-publicinputs.h"
#include "aes.h"
#include "protocol.h"

static const uint8_t under_128_bits[] = {0x69, 0xC4, 0xE0, 0xD8, 0x6A, 0x7B, 0x04, 0x30,
                                         0xD8, 0xCD, 0xB7, 0x80, 0x70, 0xB4, 0xC5, 0x5A};
static const uint8_t under_256_bits[] = {0x8E, 0xA2, 0xB7, 0xCA, 0x51, 0x67, 0x45, 0xBF,
                                         0xEA, 0xFC, 0x49, 0x90, 0x4B, 0x49, 0x60, 0x89};

#define CHECK(bits, suffix)                                                                        \
    do {                                                                                           \
        aes##bits##ctx##suffix context;                                                            \
        uint8_t output[AES_BLOCKBYTES] = {0};                                                      \
        aes##bits##_ecb_keyexp##suffix(&context, key);                                             \
        aes##bits##_ecb##suffix(output, block, 1, &context);                                       \
        require(memcmp(output, under_##bits##_bits, sizeof output) == 0,                           \
                "aes" #bits "_ecb" #suffix " is wrong");                                           \
    } while (0)

int main(void) {
    uint8_t key[AES256_KEYBYTES], block[AES_BLOCKBYTES];
    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)i;
    }
    for (size_t i = 0; i < sizeof block; i++) {
        block[i] = (uint8_t)(0x11 * i);
    }

    protocol_begin(CLOCK_BENCHMARK);
    CHECK(128, );
    CHECK(256, );
    CHECK(128, _publicinputs);
    CHECK(256, _publicinputs);
    hal_send_str("OK");
    protocol_end();
    return 0;
}
