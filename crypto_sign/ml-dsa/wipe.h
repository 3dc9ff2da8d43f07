/* Key generation and signing keep their secrets in one struct, and work on it in a function with a
 * frame of its own. Then they wipe the struct, and the stack that this function and its callees
 * used. 24 pointers are allowed for the logic's own frames. */
#ifndef MLDSA_WIPE_H
#define MLDSA_WIPE_H

#include "ct.h"
#include "kernels.h"

CT_DEFINE_STACK_WIPE(wipe_callee_stack, 24 * sizeof(void *) + MLDSA_KERNEL_STACK)

#endif
