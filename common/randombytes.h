/* A scheme's source of random bytes. The one in randombytes.c is repeatable, for tests and
 * measurements, and NOT SECURE: a product must define this function itself. */
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

/* PQClean's name, which keeps clear of schemes that declare a randombytes of their own. */
#define randombytes PQCLEAN_randombytes

/* Fills the buffer; 0 means success. */
int randombytes(uint8_t *out, size_t count);

#endif
