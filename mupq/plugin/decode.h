/* What an instruction means to the shadow call stack, for each instruction set. */
#ifndef DECODE_H
#define DECODE_H

#include <stdint.h>

enum flow {
    FLOW_PLAIN,  /* neither of the others: plain branches and jump tables too */
    FLOW_CALL,   /* if taken, leaves a return address */
    FLOW_RETURN, /* a return if it lands on a pending return address; otherwise a jump */
};

struct instruction {
    enum flow flow;
    unsigned bytes;
};

/* `word` is the four bytes from the instruction's address, little-endian. */
typedef struct instruction decoder(uint32_t word);

decoder decode_thumb;
decoder decode_aarch64;

#endif
