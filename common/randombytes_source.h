/* How a harness chooses what randombytes() gives. No scheme includes this. */
#ifndef RANDOMBYTES_SOURCE_H
#define RANDOMBYTES_SOURCE_H

#include "randombytes.h"

typedef void randombytes_source(uint8_t *out, size_t count);

void randombytes_use(randombytes_source *source);

/* Goes back to the built-in generator and restarts it from the seed. That generator is cheap, so
 * that it adds little to a measurement, and gives the same bytes on every platform. */
void randombytes_seed(const uint8_t *seed, size_t count);

#endif
