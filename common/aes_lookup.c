/* The portable kernel of table-driven AES. */
#include "aes_lookup.h"

void pqc_aes_lookup_blocks(uint8_t *out, const uint8_t *in, size_t nblocks, const uint32_t *keys,
                           unsigned int rounds) {
    for (; nblocks > 0; nblocks--, in += 16, out += 16) {
        uint32_t s[4], next[4];

        for (int c = 0; c < 4; c++) {
            s[c] = load_le32(in + 4 * c) ^ keys[c];
        }
        for (unsigned int round = 1; round < rounds; round++) {
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++) {
                next[c] = keys[4 * round + c] ^ aes_mixed(s[c], 0) ^ aes_mixed(s[(c + 1) % 4], 1) ^
                          aes_mixed(s[(c + 2) % 4], 2) ^ aes_mixed(s[(c + 3) % 4], 3);
            }
            memcpy(s, next, sizeof s);
        }
        for (int c = 0; c < 4; c++) {
            uint32_t column = keys[4 * rounds + c];

            for (int row = 0; row < 4; row++) {
                column ^= aes_substituted(s[(c + row) % 4], row);
            }
            store_le32(out + 4 * c, column);
        }
    }
}
