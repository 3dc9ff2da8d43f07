/* The seeds of the rounds, one at a time: from the signer's root, or from a signature's path. */
#ifndef MEDS_SEEDS_H
#define MEDS_SEEDS_H

#include "fips202.h"
#include "xof.h"

#define seeds_from_root MEDS_NAME(seeds_from_root)
#define seeds_from_path MEDS_NAME(seeds_from_path)
#define seeds_get MEDS_NAME(seeds_get)
#define seeds_write_path MEDS_NAME(seeds_write_path)

typedef struct {
    const uint8_t *path; /* the next unread seed; NULL for the signer */
    shake256incctx stream;
    size_t next; /* the round whose seed the stream gives next */
} seed_source;

/* The source keeps the pointers that it is given. */
void seeds_from_root(seed_source *s, const signing_seeds *signer);
void seeds_from_path(seed_source *s, const uint8_t *path, const uint8_t salt[MEDS_SALT_BYTES],
                     const uint8_t h[MEDS_T]);

/* Rounds are asked for in rising order. From a root, any may be left out; from a path, exactly
 * those with h > 0 are. */
void seeds_get(seed_source *s, uint8_t seed[MEDS_SEED_BYTES], size_t round);

/* Writes the MEDS_PATH_SEEDS seeds that open the rounds with h = 0. s is new from a root. */
void seeds_write_path(seed_source *s, uint8_t *path, const uint8_t h[MEDS_T]);

#endif
