/* K-PKE in little memory, on the kernels of ../opt/. It holds one polynomial and one packed sum.
 * The vector y waits as nibbles, and each product takes its NTT again. The matrix is never held:
 * each entry is multiplied as it is sampled. */
#ifndef MLKEM_PKE_WORK_H
#define MLKEM_PKE_WORK_H

#include "kernels.h"
#include "sums.h"

/* The stack below a kem_work. Wiping it must not go deeper than the work did, or it would set the
 * peak. So this is close to the deepest frame that holds a secret: `pqcortex ct --check wiping`
 * tells whether it suffices. */
#if defined(__OPTIMIZE__) && !defined(__clang__)
#define MLKEM_CALLEE_STACK 352
#elif defined(__OPTIMIZE__)
#define MLKEM_CALLEE_STACK 448
#else
#define MLKEM_CALLEE_STACK 2048
#endif

typedef struct {
    uint64_t state[25];
    poly f;
    union {
        packed_sum sum;
        noise e;                     /* once the sum has been unpacked */
        uint8_t part[MLKEM_U_BYTES]; /* and once the noise has been added */
    };
    noise y[MLKEM_K];

    /* How far an entry of the matrix has come: the quads multiplied, and those of its coefficients
     * that do not yet make a quad. */
    int16_t waiting[3];
    uint8_t quads_done, waiting_count;
} pke_work;

#endif
