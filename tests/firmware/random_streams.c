/* Prints SURF's first bytes. Then, for each record, draws from NIST's DRBG and from the built-in
 * generator as many bytes as each byte of the message says. */
#include "job.h"
#include "nistdrbg.h"
#include "protocol.h"
#include "randombytes_source.h"
#include "surf.h"

static void send_draws(const uint8_t *sizes, size_t count) {
    uint8_t bytes[256];
    for (size_t i = 0; i < count; i++) {
        bytes[sizes[i]] = 0x5A;
        require(randombytes(bytes, sizes[i]) == 0, "randombytes failed");
        require(bytes[sizes[i]] == 0x5A, "randombytes wrote too much");
        hal_write_hex(bytes, sizes[i]);
    }
    hal_send_str("");
}

int main(void) {
    job_reader job;
    job_record record;

    job_open(&job, 1);
    randombytes_use(surf_generate);
    send_draws((const uint8_t[]){3, 0, 20, 9}, 4);
    while (job_next(&job, &record)) {
        nistdrbg_init(record.seed);
        randombytes_use(nistdrbg_generate);
        send_draws(record.message, record.message_bytes);
        randombytes_seed(record.seed, JOB_SEED_BYTES);
        send_draws(record.message, record.message_bytes);
    }
    return 0;
}
