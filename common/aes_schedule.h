/* KeyExpansion (FIPS 197, section 5.2), for both kinds of AES. */
#ifndef AES_SCHEDULE_H
#define AES_SCHEDULE_H

#include <stddef.h>
#include <stdint.h>

#include "byte_order.h"

#define AES_ROUNDS(key_bits) ((key_bits) / 32 + 6)

/* Writes 4 (rounds + 1) words. It is constant time if sub_word is. */
static inline __attribute__((always_inline)) void aes_expand_key(uint32_t *words,
                                                                 const uint8_t *key,
                                                                 unsigned int rounds,
                                                                 uint32_t (*sub_word)(uint32_t)) {
    const unsigned int key_words = rounds - 6, total = 4 * (rounds + 1);
    uint32_t last = 0, round_constant = 1;

    for (unsigned int i = 0; i < key_words; i++) {
        words[i] = last = load_le32(key + 4 * i);
    }
    for (unsigned int start = key_words; start < total; start += key_words) {
        last = sub_word(rotate_right32(last, 8)) ^ round_constant;
        round_constant = round_constant << 1 ^ (round_constant >> 7) * 0x11b;
        for (unsigned int i = 0; i < key_words && start + i < total; i++) {
            if (key_words == 8 && i == 4) {
                last = sub_word(last);
            }
            last ^= words[start + i - key_words];
            words[start + i] = last;
        }
    }
}

#endif
