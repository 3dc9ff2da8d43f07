/* keccak_ways.h against the one-state code, which sha3.c checks against hashlib. */
#include "keccak_ways.h"

#include "calls.h"
#include "fips202.h"

#ifdef KECCAK_WAYS
#define STRIDE (2 * SHAKE128_RATE + 11)
#define GUARD 0xa5

static shake_ways sponges;
static uint8_t messages[KECCAK_WAYS * STRIDE], digests[KECCAK_WAYS * STRIDE];

/* Every length of input and of output up to two blocks, each cut at a byte that varies. `fault` is
 * added to the last message after the ways have read it. */
static int ways_match_one(size_t rate, size_t stride, uint8_t fault) {
    uint8_t expected[STRIDE];
    int passed = 1;

    shake256(messages, sizeof messages, secret, 0);
    for (size_t in = 0; in < STRIDE; in++) {
        const size_t out = STRIDE - 1 - in, in_cut = 77 * rate % (in + 1),
                     out_cut = 1000 % (out + 1);

        memset(digests, GUARD, sizeof digests);
        shake_ways_init(&sponges, rate);
        shake_ways_absorb(&sponges, messages, stride, in_cut);
        shake_ways_absorb(&sponges, messages + in_cut, stride, in - in_cut);
        shake_ways_finalize(&sponges);
        shake_ways_squeeze(digests, STRIDE, out_cut, &sponges);
        shake_ways_squeeze(digests + out_cut, STRIDE, out - out_cut, &sponges);
        messages[(KECCAK_WAYS - 1) * stride] += fault;
        for (size_t way = 0; way < KECCAK_WAYS; way++) {
            memset(expected, GUARD, sizeof expected);
            (rate == SHAKE128_RATE ? shake128 : shake256)(expected, out, messages + way * stride,
                                                          in);
            passed &= !memcmp(digests + way * STRIDE, expected, STRIDE);
        }
    }
    return passed;
}

/* Also reaches the bytes of one way at every offset. */
static int pair_matches_one(void) {
    uint64_t single[2][KECCAKF1600_LANES] = {{0}};
    int passed = 1;

    shake_ways_init(&sponges, SHAKE128_RATE);
    for (unsigned int offset = 0; offset <= sizeof single[0]; offset++) {
        const unsigned int length = 997 % (sizeof single[0] - offset + 1);

        for (size_t way = 0; way < 2; way++) {
            keccak_way_xor(&sponges.states, way, messages + way, offset, length);
            KeccakF1600_StateXORBytes(single[way], messages + way, offset, length);
            KeccakF1600_StatePermute(single[way]);
        }
        keccak_ways_permute_pair(&sponges.states);
        for (size_t way = 0; way < 2; way++) {
            output[length] = GUARD;
            keccak_way_extract(&sponges.states, way, output, offset, length);
            passed &= !memcmp(output, (uint8_t *)single[way] + offset, length);
            passed &= output[length] == GUARD;
        }
    }
    return passed;
}

static NOINLINE void hash_secrets(void) {
    shake_ways_init(&sponges, SHAKE256_RATE);
    shake_ways_absorb(&sponges, secret, 1, 277);
    shake_ways_finalize(&sponges);
    keccak_ways_permute_pair(&sponges.states);
    shake_ways_squeeze(digests, STRIDE, 277, &sponges);
}
#endif

int main(void) {
    hal_setup(CLOCK_FAST);
#ifdef KECCAK_WAYS
    report("shake128", ways_match_one(SHAKE128_RATE, STRIDE, 0));
    report("shake256", ways_match_one(SHAKE256_RATE, STRIDE, 0));
    report("shared-input", ways_match_one(SHAKE256_RATE, 0, 0));
    report("planted-input", ways_match_one(SHAKE256_RATE, STRIDE, 1));
    report("pair", pair_matches_one());
    report("wipe", stack_is_wiped(hash_secrets));
    report("registers", registers_are_preserved(hash_secrets));
#endif
    return 0;
}
