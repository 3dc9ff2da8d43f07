/* Calls and returns of Thumb-2, by the encodings of the Armv7-M reference manual. */
#include "decode.h"

static enum flow narrow_flow(uint16_t code) {
    if ((code & 0xff87) == 0x4780) { /* BLX Rm */
        return FLOW_CALL;
    }
    if ((code & 0xff87) == 0x4700 || /* BX Rm */
        (code & 0xff87) == 0x4687 || /* MOV PC, Rm */
        (code & 0xff00) == 0xbd00) { /* POP {..., PC} */
        return FLOW_RETURN;
    }
    return FLOW_PLAIN;
}

static enum flow wide_flow(uint16_t first, uint16_t second) {
    if ((first & 0xf800) == 0xf000 && (second & 0xd000) == 0xd000) { /* BL */
        return FLOW_CALL;
    }
    if (((first & 0xffd0) == 0xe890 || (first & 0xffd0) == 0xe910) && (second & 0x8000)) {
        return FLOW_RETURN; /* LDMIA or LDMDB {..., PC} */
    }
    if ((first & 0xff70) == 0xf850 && (second & 0xf000) == 0xf000) { /* LDR PC */
        /* With a register offset it reads a jump table, and in a recursive function a case can
         * start at a pending return address. */
        int register_offset = (first & 0x0080) == 0 && (second & 0x0fc0) == 0;
        return register_offset ? FLOW_PLAIN : FLOW_RETURN;
    }
    return FLOW_PLAIN;
}

struct instruction decode_thumb(uint32_t word) {
    uint16_t first = (uint16_t)word;
    if (first < 0xe800) {
        return (struct instruction){narrow_flow(first), 2};
    }
    return (struct instruction){wide_flow(first, (uint16_t)(word >> 16)), 4};
}
