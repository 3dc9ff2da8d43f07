#include "crypto_declassify.h"

/* Weak, so that a checker's replaces it. */
__attribute__((weak)) void pqc_declassify(const void *bytes, size_t count) {
    (void)bytes;
    (void)count;
}
