/* The one product that only this backend needs. */
#ifndef MLDSA_NEON_PRODUCTS_H
#define MLDSA_NEON_PRODUCTS_H

#include "kernels.h"

#define dot_add MLDSA_NAME(dot_add)

/* As dot(), but it adds to out. */
void dot_add(poly *out, const poly a[L], const poly b[L]);

#endif
