/* Turns the sizes that api.h states into the sizes of symbols, for the host to read. */
#include <stddef.h>
#include <stdint.h>

#include "scheme.h"

uint8_t bytes_of_public_key[CRYPTO_PUBLICKEYBYTES];
uint8_t bytes_of_secret_key[CRYPTO_SECRETKEYBYTES];

#ifdef CRYPTO_CIPHERTEXTBYTES
uint8_t bytes_of_output[CRYPTO_CIPHERTEXTBYTES];
uint8_t bytes_of_shared_secret[CRYPTO_BYTES];
#else
uint8_t bytes_of_output[CRYPTO_BYTES];
#endif

#ifdef CRYPTO_SECRETKEY_SINK
uint8_t bytes_of_sink_key[CRYPTO_SECRETKEYBYTES];
#endif
