/* Prints the accumulated digest of 100 rounds. Each draws d, z, m and a random ciphertext from
 * SHAKE128 of the empty string. A second SHAKE128 absorbs the encapsulation key, the ciphertext,
 * its secret, and the secret of the random ciphertext. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "protocol.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];

int main(void) {
    uint8_t coins[96], ss[CRYPTO_BYTES], again[CRYPTO_BYTES];
    shake128incctx in, out;

    hal_setup(CLOCK_FAST);
    shake128_inc_init(&in);
    shake128_inc_finalize(&in);
    shake128_inc_init(&out);
    for (int round = 0; round < 100; round++) {
        shake128_inc_squeeze(coins, sizeof coins, &in);
        require(crypto_kem_keypair_derand(pk, sk, coins) == 0, "key generation failed");
        require(crypto_kem_enc_derand(ct, ss, pk, coins + 64) == 0, "encapsulation failed");
        require(crypto_kem_dec(again, ct, sk) == 0 && memcmp(again, ss, sizeof ss) == 0,
                "decapsulation gave another secret");
        shake128_inc_absorb(&out, pk, sizeof pk);
        shake128_inc_absorb(&out, ct, sizeof ct);
        shake128_inc_absorb(&out, ss, sizeof ss);
        shake128_inc_squeeze(ct, sizeof ct, &in);
        require(crypto_kem_dec(ss, ct, sk) == 0, "decapsulation reported a failure");
        shake128_inc_absorb(&out, ss, sizeof ss);
    }
    shake128_inc_finalize(&out);
    shake128_inc_squeeze(ss, sizeof ss, &out);
    send_hex(ss, sizeof ss);
    return 0;
}
