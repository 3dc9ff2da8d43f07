/* For the example only; in QEMU the file is the host's. A device needs its own generator here. */
#include <stdio.h>

#include "randombytes.h"

int randombytes(uint8_t *out, size_t count) {
    FILE *source = fopen("/dev/urandom", "rb");
    if (source == NULL) {
        return -1;
    }
    size_t got = fread(out, 1, count, source);
    fclose(source);
    return got == count ? 0 : -1;
}
