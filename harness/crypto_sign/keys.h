/* Where the secret key lives: in the program's buffer or, if the key pair would crowd a board's RAM
 * and both scheme and board can do so, in flash. */
#ifndef HARNESS_CRYPTO_SIGN_KEYS_H
#define HARNESS_CRYPTO_SIGN_KEYS_H

#include "flash_store.h"

#include "checked.h"

#if defined(CRYPTO_SECRETKEY_SINK) && defined(FLASH_STORE_BOARD_RAM)

/* What is kept for the scheme's stack, the messages and static data. */
#define WORKING_RAM_BYTES (64 * 1024)
#define SECRET_KEY_IN_FLASH                                                                        \
    ((CRYPTO_PUBLICKEYBYTES) + (CRYPTO_SECRETKEYBYTES) + WORKING_RAM_BYTES > FLASH_STORE_BOARD_RAM)

/* C has no empty arrays, so a stub of the buffer stays. */
#define SECRET_KEY_BUFFER_BYTES (SECRET_KEY_IN_FLASH ? 8 : (CRYPTO_SECRETKEYBYTES))

static const uint8_t *secret_key_in_flash;

static inline int generate_keys(uint8_t *public_key, uint8_t *secret_key_buffer) {
    if (!SECRET_KEY_IN_FLASH) {
        return crypto_sign_keypair(public_key, secret_key_buffer);
    }
    flash_store_reset(job_end());
    int status = crypto_sign_keypair_to_sink(public_key, flash_store_open(CRYPTO_SECRETKEYBYTES));
    secret_key_in_flash = flash_store_close();
    return status;
}

/* The key that generate_keys() last made with this buffer. */
static inline const uint8_t *secret_key_of(const uint8_t *secret_key_buffer) {
    return SECRET_KEY_IN_FLASH ? secret_key_in_flash : secret_key_buffer;
}

static inline uint64_t key_writing_cycles(void) {
    return SECRET_KEY_IN_FLASH ? flash_store_cycles() : 0;
}

#else

#define SECRET_KEY_BUFFER_BYTES (CRYPTO_SECRETKEYBYTES)
#define generate_keys crypto_sign_keypair
#define secret_key_of(secret_key_buffer) (secret_key_buffer)
#define key_writing_cycles() UINT64_C(0)

#endif

#endif
