/* SHA-2, cSHAKE, AES and the seed expander. Each line is "NAME GROUP N CRC": the CRC-32 of a case's
 * output between two guard bytes, at each alignment in turn. tests/common/test_symmetric.py has the
 * same cases in the same order. */
#include <string.h>

#include "aes-publicinputs.h"
#include "aes_lookup.h"
#include "crypto_hashblocks_sha512.h"
#include "hal.h"
#include "nistseedexpander.h"
#include "sha2.h"
#include "sp800-185.h"

#define ALIGNMENTS 8
#define GUARD 0xa5
#define MESSAGE_BYTES 512
#define LONG_BYTES (2 * 4096 + 21)

/* Writes the output of case n, and returns its length. */
typedef size_t test_case(uint8_t *out, const uint8_t *in, size_t n);

static uint8_t messages[ALIGNMENTS][MESSAGE_BYTES + ALIGNMENTS] __attribute__((aligned(8)));
static uint8_t output[LONG_BYTES + 2 * ALIGNMENTS];

static uint32_t crc_bytes(uint32_t crc, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
        }
    }
    return crc;
}

static void write_number(uint32_t value) {
    const char digit[] = {(char)('0' + value % 10), 0};

    if (value >= 10) {
        write_number(value / 10);
    }
    hal_write_str(digit);
}

static void run(const char *name, test_case *function, size_t first, size_t last) {
    for (size_t n = first; n <= last; n++) {
        uint32_t crc = ~0u;

        for (size_t shift = 0; shift < ALIGNMENTS; shift++) {
            uint8_t *guarded = output + (shift + n) % ALIGNMENTS;

            memset(guarded, GUARD, (n > MESSAGE_BYTES ? n : MESSAGE_BYTES) + 2);
            crc = crc_bytes(crc, guarded, function(guarded + 1, messages[shift] + shift, n) + 2);
        }
        hal_write_str(name);
        hal_write_str(" ");
        write_number((uint32_t)n);
        hal_write_str(" ");
        write_number(~crc);
        hal_send_str("");
    }
}

#define SHA2_CASES(sha, digest, block)                                                             \
    static size_t sha##_whole(uint8_t *out, const uint8_t *in, size_t n) {                         \
        sha(out, in, n);                                                                           \
        return digest;                                                                             \
    }                                                                                              \
    static size_t sha##_split(uint8_t *out, const uint8_t *in, size_t n) {                         \
        const size_t first = n % 4, second = n / 4 % (4 - first),                                  \
                     taken = (first + second) * block;                                             \
        sha##ctx state, copy;                                                                      \
        sha##_inc_init(&state);                                                                    \
        sha##_inc_blocks(&state, in, first);                                                       \
        sha##_inc_ctx_clone(&copy, &state);                                                        \
        sha##_inc_ctx_release(&state);                                                             \
        sha##_inc_blocks(&copy, in + first * block, second);                                       \
        sha##_inc_finalize(out, &copy, in + taken, 3 * block + n - taken);                         \
        return digest;                                                                             \
    }                                                                                              \
    static void run_##sha(void) {                                                                  \
        run(#sha " whole", sha##_whole, 0, 2 * block + 1);                                         \
        run(#sha " split", sha##_split, 0, block);                                                 \
    }

#define CSHAKE_CASES(shake, rate)                                                                  \
    static size_t shake##_prefix(uint8_t *out, const uint8_t *in, size_t n) {                      \
        c##shake(out, 32, in, n % 3 * n / 2, in + 1, n - n % 3 * n / 2, in + 2, n);                \
        return 32;                                                                                 \
    }                                                                                              \
    static size_t shake##_pieces(uint8_t *out, const uint8_t *in, size_t n, size_t cstmlen) {      \
        shake##incctx state, copy;                                                                 \
        c##shake##_inc_init(&state, NULL, 0, in, cstmlen);                                         \
        c##shake##_inc_absorb(&state, in, n);                                                      \
        c##shake##_inc_ctx_clone(&copy, &state);                                                   \
        c##shake##_inc_ctx_release(&state);                                                        \
        c##shake##_inc_absorb(&copy, in + n, rate + 9 - n);                                        \
        c##shake##_inc_finalize(&copy);                                                            \
        c##shake##_inc_squeeze(out, n, &copy);                                                     \
        c##shake##_inc_squeeze(out + n, rate + 9 - n, &copy);                                      \
        return rate + 9;                                                                           \
    }                                                                                              \
    static size_t shake##_split(uint8_t *out, const uint8_t *in, size_t n) {                       \
        out += shake##_pieces(out, in, n, 0);                                                      \
        return 2 * shake##_pieces(out, in, n, 5);                                                  \
    }                                                                                              \
    static void run_c##shake(void) {                                                               \
        run("c" #shake " prefix", shake##_prefix, 0, rate);                                        \
        run("c" #shake " split", shake##_split, 0, rate + 9);                                      \
    }

#define AES_CASES(aes, kind)                                                                       \
    static size_t ecb_##aes##kind(uint8_t *out, const uint8_t *in, size_t n) {                     \
        aes##ctx##kind state;                                                                      \
        aes##_ecb_keyexp##kind(&state, in + n);                                                    \
        aes##_ecb##kind(out, in, n, &state);                                                       \
        aes##_ecb##kind(out, out, n, &state);                                                      \
        aes##_ctx_release##kind(&state);                                                           \
        return AES_BLOCKBYTES * n;                                                                 \
    }                                                                                              \
    static size_t ctr_##aes##kind(uint8_t *out, const uint8_t *in, size_t n) {                     \
        aes##ctx##kind state;                                                                      \
        aes##_ctr_keyexp##kind(&state, in + n % 256);                                              \
        aes##_ctr##kind(out, n, in + n % 100, &state);                                             \
        return n;                                                                                  \
    }                                                                                              \
    static void run_##aes##kind(void) {                                                            \
        run(#aes #kind " ecb", ecb_##aes##kind, 0, 7);                                             \
        run(#aes #kind " ecb", ecb_##aes##kind, 31, 32);                                           \
        run(#aes #kind " ctr", ctr_##aes##kind, 0, 65);                                            \
        run(#aes #kind " ctr", ctr_##aes##kind, 4096, 4097);                                       \
        run(#aes #kind " ctr", ctr_##aes##kind, LONG_BYTES, LONG_BYTES);                           \
    }

SHA2_CASES(sha224, 28, 64)
SHA2_CASES(sha256, 32, 64)
SHA2_CASES(sha384, 48, 128)
SHA2_CASES(sha512, 64, 128)
CSHAKE_CASES(shake128, SHAKE128_RATE)
CSHAKE_CASES(shake256, SHAKE256_RATE)
AES_CASES(aes128, )
AES_CASES(aes192, )
AES_CASES(aes256, )
AES_CASES(aes128, _publicinputs)
AES_CASES(aes192, _publicinputs)
AES_CASES(aes256, _publicinputs)

/* Four blocks from a counter just short of a carry out of its lowest n + 1 bytes. Then the same
 * with four rounds, less what ECB makes of those counters. */
static size_t counter_carries(uint8_t *out, const uint8_t *in, size_t n) {
    const uint32_t first = (0x100u << 8 * n) - 2;
    aes128ctx_publicinputs state;

    aes128_ctr_keyexp_publicinputs(&state, in);
    pqc_aes_lookup_ctr(out, 64, in, first, state.sk_exp, 10);
    pqc_aes_lookup_ctr(out + 64, 64, in, first, state.sk_exp, 4);
    for (uint32_t i = 0; i < 4; i++) {
        uint8_t block[AES_BLOCKBYTES];

        memcpy(block, in, AESCTR_NONCEBYTES);
        store_be32(block + AESCTR_NONCEBYTES, first + i);
        pqc_aes_lookup_blocks(block, block, 1, state.sk_exp, 4);
        for (size_t j = 0; j < AES_BLOCKBYTES; j++) {
            out[64 + AES_BLOCKBYTES * i + j] ^= block[j];
        }
    }
    return 128;
}

/* The digest of 128 + 7 bytes, padded here, and then the count of bytes left over. */
static size_t hashblocks(uint8_t *out, const uint8_t *in, size_t n) {
    uint8_t last[128] = {[7] = 0x80, [126] = 8 * 135 / 256, [127] = 8 * 135 % 256};
    sha512ctx state;

    sha512_inc_init(&state);
    memcpy(out, state.ctx, 64);
    out[64] = (uint8_t)crypto_hashblocks_sha512(out, in, 128 + n);
    memcpy(last, in + 128, 7);
    crypto_hashblocks_sha512(out, last, sizeof last);
    return 65;
}

/* 70 bytes in two pieces with refused requests between them, and then each call's status. */
static size_t expander(uint8_t *out, const uint8_t *in, size_t n) {
    AES_XOF_struct state;

    out[70] = (uint8_t)-seedexpander_init(&state, in, in + 32, 71);
    out[71] = (uint8_t)-seedexpander(&state, out, n);
    out[72] = (uint8_t)-seedexpander(&state, NULL, 0);
    out[73] = (uint8_t)-seedexpander(&state, out, 71 - n);
    out[74] = (uint8_t)-seedexpander(&state, out + n, 70 - n);
    out[75] = (uint8_t)-seedexpander_init(&state, in, in, SIZE_MAX);
    return 76;
}

int main(void) {
    hal_setup(CLOCK_FAST);
    for (size_t shift = 0; shift < ALIGNMENTS; shift++) {
        for (size_t i = 0; i < MESSAGE_BYTES; i++) {
            messages[shift][shift + i] = (uint8_t)(i * i * 31 % 257);
        }
    }
    run_sha224();
    run_sha256();
    run_sha384();
    run_sha512();
    run_cshake128();
    run_cshake256();
    run_aes128();
    run_aes192();
    run_aes256();
    run_aes128_publicinputs();
    run_aes192_publicinputs();
    run_aes256_publicinputs();
    run("counter carry", counter_carries, 0, 3);
    run("hashblocks rest", hashblocks, 0, 127);
    run("seedexpander split", expander, 0, 70);
    return 0;
}
