/* The calls on expanded keys, for the timing checks of `pqcortex ct`, which know only api.h. */
#include "ct/marks.h"
#include "expanded.h"

int main(void) {
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
    static uint8_t coins[64], ss[CRYPTO_BYTES];
    static mlkem_expanded_secret_key key;

    protocol_begin(CLOCK_FAST);
    require(crypto_kem_keypair_derand(pk, sk, coins) == 0, "key generation failed");
    ct_mark_secret(sk, sizeof sk);
    ct_mark_secret(coins, sizeof coins);
    require(mlkem_expand_secret_key(&key, sk) == 0, "expansion failed");
    require(mlkem_enc_expanded_derand(ct, ss, &key.public_key, coins) == 0, "encapsulation failed");
    for (int changed = 0; changed < 2; changed++) {
        ct[0] ^= (uint8_t)changed;
        require(mlkem_dec_expanded(ss, ct, &key) == 0, "decapsulation failed");
    }
    protocol_end();
    return 0;
}
