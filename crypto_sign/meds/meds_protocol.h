/* The parameters that leave a round's arithmetic alone. Verification takes them at run time, so
 * that one build serves every set with the same field, shapes and seed length. */
#ifndef MEDS_PROTOCOL_H
#define MEDS_PROTOCOL_H

#include <stdint.h>

typedef struct {
    uint16_t codes;      /* s */
    uint16_t rounds;     /* t */
    uint16_t responses;  /* w */
    uint16_t path_seeds; /* that a signature has room for */
    uint32_t public_key_bytes;
    uint32_t signature_bytes;
} meds_protocol;

#endif
