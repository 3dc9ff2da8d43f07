/* Row lengths of the dot-product kernels. Rows are padded to whole 32-bit words, since the
 * Cortex-M4 multiplies two elements at once. Safe in assembly. */
#ifndef MEDS_OPT_LAYOUT_H
#define MEDS_OPT_LAYOUT_H

#include "sizes.h"

#define MEDS_DEPTH ((MEDS_M + 1) / 2 * 2)  /* a padded row of m */
#define MEDS_STRIDE ((MEDS_N + 1) / 2 * 2) /* a padded row of n */
#define MEDS_ROWS MEDS_N
#define MEDS_ALIGN 4

#endif
