/* The dot-product kernels on codes that are never held. Each pass squeezes G_0 from its seed again,
 * or reads another code from the packed public key, where it lies. */
#ifndef MEDS_LAZY_BACKEND_H
#define MEDS_LAZY_BACKEND_H

#define MEDS_LAZY_CODES 1

/* Rows of a commitment for each pass: the fewest that keep signing under 7 times m4fspeed's. */
#define MEDS_MAP_ROWS (MEDS_M <= 22 ? 4 : MEDS_M <= 25 ? 5 : 6)

#include "../opt/work.h"

typedef struct {
    const uint8_t *source;
    int form;
} code;

#endif
