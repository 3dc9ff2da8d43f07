/* The type of a polynomial. It stands apart from kernels.h, whose short names a user of expanded.h
 * should not see. */
#ifndef MLDSA_POLY_H
#define MLDSA_POLY_H

#include <stdint.h>

#include "backend.h"
#include "sizes.h"

/* may_alias lets a polynomial lie in a buffer of bytes. */
typedef struct {
    int32_t at[MLDSA_N];
} __attribute__((aligned(MLDSA_POLY_ALIGNMENT), may_alias)) mldsa_poly;

#endif
