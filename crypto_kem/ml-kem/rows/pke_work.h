/* K-PKE with a whole vector and one row of the matrix at hand, on any backend of kernels.h. */
#ifndef MLKEM_PKE_WORK_H
#define MLKEM_PKE_WORK_H

#include "kernels.h"

/* The stack that the logic's own frames may take below a kem_work. */
#define MLKEM_LOGIC_STACK (48 * sizeof(void *))

typedef struct {
    sampler sampler;
    operand vector; /* s, y or u */
    poly product;
} pke_work;

#endif
