/* The calls of aes-publicinputs.h, on the AES instructions. They need no table. */
#include "aes-publicinputs.h"

#include "aes_lookup.h"
#include "aes_modes.h"

void pqc_aes_lookup_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                        const uint32_t *keys, unsigned int rounds) {
    pqc_aes_ctr(out, outlen, iv, counter, keys, rounds);
}

AES_DEFINE_CALLS(128, _publicinputs, (void)0)
AES_DEFINE_CALLS(192, _publicinputs, (void)0)
AES_DEFINE_CALLS(256, _publicinputs, (void)0)
