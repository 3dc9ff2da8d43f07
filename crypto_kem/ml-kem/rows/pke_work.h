/* K-PKE with a whole vector and one row of the matrix at hand, on any backend of kernels.h. */
#ifndef MLKEM_PKE_WORK_H
#define MLKEM_PKE_WORK_H

#include "kernels.h"

/* The stack below a kem_work: the logic's own frames, and then a kernel's. */
#define MLKEM_CALLEE_STACK (48 * sizeof(void *) + MLKEM_KERNEL_STACK)

typedef struct {
    sampler sampler;
    operand vector; /* s, y or u */
    poly product;
} pke_work;

#endif
