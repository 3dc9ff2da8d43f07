/* Marks bytes that derive from a secret but may be known. Every call says why they may.
 *
 * The function does nothing. `pqcortex ct` links one that tells its checkers, and so it can check
 * the very objects that are measured and shipped. */
#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#include <stddef.h>

void pqc_declassify(const void *bytes, size_t count);

#define crypto_declassify(pointer, length) pqc_declassify(pointer, length)

#endif
