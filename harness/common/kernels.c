/* The kernels of the common code, for `./benchmarks.py --kernels`. */
#include "kernels.h"
#include "keccakf1600.h"
#include "protocol.h"

static void permute(void *state) {
    KeccakF1600_StatePermute(state);
}

int main(void) {
    /* On the stack, as in a scheme, since the bank of RAM changes the cost. */
    uint64_t state[KECCAKF1600_LANES] = {0};

    protocol_begin(CLOCK_BENCHMARK);
    time_kernel("Keccak-f[1600]", 0, permute, state);
    protocol_end();
    return 0;
}
