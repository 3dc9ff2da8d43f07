/* The 2024 version's round seeds: consecutive pieces of one stream, and a path that lists them. */
#include "seeds.h"

#include <string.h>

void seeds_from_root(seed_source *s, const signing_seeds *signer) {
    s->path = NULL;
    s->next = 0;
    shake256_inc_init(&s->stream);
    shake256_inc_absorb(&s->stream, (const uint8_t *)signer, sizeof *signer);
    shake256_inc_finalize(&s->stream);
}

void seeds_from_path(seed_source *s, const uint8_t *path, const uint8_t salt[MEDS_SALT_BYTES],
                     const uint8_t *h, size_t rounds) {
    (void)salt;
    (void)h;
    (void)rounds;
    s->path = path;
}

void seeds_get(seed_source *s, uint8_t seed[MEDS_SEED_BYTES], size_t round) {
    if (s->path != NULL) {
        memcpy(seed, s->path, MEDS_SEED_BYTES);
        s->path += MEDS_SEED_BYTES;
        return;
    }
    for (; s->next <= round; s->next++) {
        shake256_inc_squeeze(seed, MEDS_SEED_BYTES, &s->stream);
    }
}

void seeds_write_path(seed_source *s, uint8_t *path, const uint8_t h[MEDS_T]) {
    for (size_t round = 0; round < MEDS_T; round++) {
        if (h[round] == 0) {
            seeds_get(s, path, round);
            path += MEDS_SEED_BYTES;
        }
    }
}
