/* pqm4's keccaktest: the common SHA-3 code against FIPS 202's answers for the empty message. */
#include <string.h>

#include "fips202.h"
#include "protocol.h"

int main(void) {
    static const uint8_t sha3_256_start[] = {0xA7, 0xFF, 0xC6, 0xF8, 0xBF, 0x1E, 0xD7, 0x66};
    static const uint8_t shake128_start[] = {0x7F, 0x9C, 0x2B, 0xA4, 0xE8, 0x8F, 0x82, 0x7D};
    uint8_t output[32] = {0};

    protocol_begin(CLOCK_BENCHMARK);
    sha3_256(output, output, 0);
    require(memcmp(output, sha3_256_start, sizeof sha3_256_start) == 0, "SHA3-256 is wrong");
    shake128(output, sizeof output, output, 0);
    require(memcmp(output, shake128_start, sizeof shake128_start) == 0, "SHAKE128 is wrong");
    hal_send_str("OK");
    protocol_end();
    return 0;
}
