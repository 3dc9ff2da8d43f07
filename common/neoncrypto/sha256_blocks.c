/* SHA-256's compression function (FIPS 180-4, section 6.2.2), on Armv8's SHA-2 instructions. */
#include <arm_neon.h>

#include "ct.h"
#include "sha2_blocks.h"

/* Wipes more bytes of stack than compress() uses. */
#ifdef __OPTIMIZE__
CT_DEFINE_STACK_WIPE(wipe_stack, 256)
#else
CT_DEFINE_STACK_WIPE(wipe_stack, 2048)
#endif

static inline uint32x4_t load_big_endian(const uint8_t *in) {
    return vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(in)));
}

static inline void store_big_endian(uint8_t *out, uint32x4_t words) {
    vst1q_u8(out, vrev32q_u8(vreinterpretq_u8_u32(words)));
}

/* A step is four rounds. W holds the last 16 words of the message schedule. */
static __attribute__((noinline)) void compress(uint8_t *hash, const uint8_t *in, size_t nblocks) {
    uint32x4_t low = load_big_endian(hash), high = load_big_endian(hash + 16);

    for (; nblocks > 0; nblocks--, in += 64) {
        uint32x4_t abcd = low, efgh = high, W[4];

#pragma GCC unroll 16
        for (unsigned int step = 0; step < 16; step++) {
            uint32x4_t *const next = &W[step % 4];

            if (step < 4) {
                *next = load_big_endian(in + 16 * step);
            } else {
                *next = vsha256su1q_u32(vsha256su0q_u32(*next, W[(step + 1) % 4]),
                                        W[(step + 2) % 4], W[(step + 3) % 4]);
            }
            const uint32x4_t sum = *next + vld1q_u32(pqc_sha256_constants + 4 * step);
            const uint32x4_t earlier = abcd;

            abcd = vsha256hq_u32(abcd, efgh, sum);
            efgh = vsha256h2q_u32(efgh, earlier, sum);
        }
        low += abcd;
        high += efgh;
    }
    store_big_endian(hash, low);
    store_big_endian(hash + 16, high);
}

void pqc_sha256_blocks(uint8_t hash[32], const uint8_t *in, size_t nblocks) {
    compress(hash, in, nblocks);
    wipe_stack();
}
