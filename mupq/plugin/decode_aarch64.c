/* Calls and returns of A64, by the encodings of the Armv8-A reference manual. */
#include "decode.h"

static enum flow flow_of(uint32_t code) {
    if ((code & 0xfc000000) == 0x94000000 || /* BL */
        (code & 0xfffffc1f) == 0xd63f0000) { /* BLR Xn */
        return FLOW_CALL;
    }
    /* BR through any other register is how compilers use a jump table, and in a recursive
     * function a case can start at a pending return address. */
    if ((code & 0xfffffc1f) == 0xd65f0000 || /* RET Xn */
        code == 0xd61f03c0) {                /* BR X30 */
        return FLOW_RETURN;
    }
    return FLOW_PLAIN;
}

static int32_t jump_of(uint32_t code) {
    if ((code & 0x7c000000) == 0x14000000) { /* B, BL */
        return 4 * signed_field(code, 0, 26);
    }
    if ((code & 0xff000000) == 0x54000000 || (code & 0x7e000000) == 0x34000000) { /* B.cond, CBZ */
        return 4 * signed_field(code, 5, 19);
    }
    if ((code & 0x7e000000) == 0x36000000) { /* TBZ, TBNZ */
        return 4 * signed_field(code, 5, 14);
    }
    return (code & 0xffdffc1f) == 0xd61f0000 ? JUMP_ANYWHERE : JUMP_NONE; /* BR, BLR */
}

struct instruction decode_aarch64(uint32_t word) {
    return (struct instruction){flow_of(word), 4, jump_of(word)};
}
