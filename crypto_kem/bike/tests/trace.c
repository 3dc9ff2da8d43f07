/* Prints the decoder's state pass by pass. The key and a ciphertext come from the first record's
 * seed, by NIST's procedure. Each record's message is a ciphertext to decode, or empty for that
 * one.
 *
 * A row has the iteration, the pass, the syndrome's weight before it, the threshold, the number of
 * flips, the size of the gray set if this pass made it, and the weights of the error and of the
 * syndrome after it. After a ciphertext's rows comes the secret that crypto_kem_dec gives. */
#include <string.h>

#include "api.h"
#include "job.h"
#include "nistdrbg.h"
#include "protocol.h"
#include "randombytes_source.h"

/* Only the reference has its folder on the include path. */
#if __has_include("plain_decoder.h")
#include "plain_decoder.h"
#else
#include "decoder.h"
#endif

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t own_ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES];
static decoder d;
static const poly zero;
static poly before[2];

/* Whole words, so that a stray bit from r upward shows too. */
static uint32_t distance(const poly *a, const poly *b) {
    uint32_t count = 0;

    for (unsigned i = 0; i < BIKE_WORDS; i++) {
        count += (uint32_t)__builtin_popcount(a->w[i] ^ b->w[i]);
    }
    return count;
}

static uint32_t ones(const poly *a) {
    return distance(a, &zero);
}

static void write_number(uint32_t value) {
    if (value >= 10) {
        write_number(value / 10);
    }
    hal_write_str((char[]){(char)('0' + value % 10), 0});
}

static void write_column(uint32_t value) {
    hal_write_str(" ");
    write_number(value);
}

static void trace_pass(unsigned pass) {
    write_number(pass < 3 ? 1 : pass - 1);
    hal_write_str(pass == 1 ? " black" : pass == 2 ? " gray" : " main");
    write_column(ones(&d.syndrome));
    memcpy(before, d.e, sizeof before);
    write_column(decoder_flip(&d, pass));
    write_column(distance(&d.e[0], &before[0]) + distance(&d.e[1], &before[1]));
    if (pass == 0) {
        write_column(ones(&d.gray[0]) + ones(&d.gray[1]));
    } else {
        hal_write_str(" -");
    }
    write_column(ones(&d.e[0]) + ones(&d.e[1]));
    decoder_update(&d);
    write_column(ones(&d.syndrome));
    hal_send_str("");
}

static void trace(const uint8_t *ct) {
    decoder_start(&d, ct, sk);
    for (unsigned pass = 0; pass < BIKE_PASSES; pass++) {
        trace_pass(pass);
    }
    require(crypto_kem_dec(ss, ct, sk) == 0, "crypto_kem_dec reported a failure");
    send_hex(ss, sizeof ss);
}

int main(void) {
    job_reader job;
    job_record record;

    hal_setup(CLOCK_FAST);
    job_open_with_records(&job, 1);
    job_next(&job, &record);
    nistdrbg_init(record.seed);
    randombytes_use(nistdrbg_generate);
    require(crypto_kem_keypair(pk, sk) == 0 && crypto_kem_enc(own_ct, ss, pk) == 0, "no key");
    do {
        require(record.message_bytes == 0 || record.message_bytes == sizeof own_ct,
                "a message is not of a ciphertext's length");
        trace(record.message_bytes ? record.message : own_ct);
    } while (job_next(&job, &record));
    return 0;
}
