/* The backend for AArch64 NEON. ../kernels.h says what these values mean. Hats are in the
 * standard's order, and a product carries the factor 2^-32. */
#ifndef MLDSA_BACKEND_H
#define MLDSA_BACKEND_H

#define MLDSA_POLY_ALIGNMENT 16
#define MLDSA_BATCH MLDSA_K
#define MLDSA_LAYOUT 3

/* Most of it holds the four Keccak states of shake_streams.c. */
#define MLDSA_KERNEL_STACK 2560

#endif
