/* pqm4's test vectors: messages of 0, 1, 2, 4 ... 1024 bytes, with all randomness from SURF. */
#include "../surf.h"

#include "transcript.h"

#define LONGEST_MESSAGE_BYTES 1024

int main(void) {
    uint8_t message[LONGEST_MESSAGE_BYTES] WORD_ALIGNED;

    protocol_begin(CLOCK_FAST);
    randombytes_use(surf_generate);
    for (size_t length = 0; length <= sizeof message; length = length > 0 ? 2 * length : 1) {
        surf_generate(message, length);
        send_transcript(send_bare, message, length);
    }
    protocol_end();
    return 0;
}
