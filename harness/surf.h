/* Bernstein's SURF generator, keyed as in SUPERCOP: the source of pqm4's test vectors. */
#ifndef HARNESS_SURF_H
#define HARNESS_SURF_H

#include <stddef.h>
#include <stdint.h>

/* Gives the next bytes of the one fixed stream. */
void surf_generate(uint8_t *out, size_t count);

#endif
