/* qcmdpc_hash_slices() for a core that hashes several slices side by side (FIPS 180-4, section
 * 6.4.2). The file that includes this one first defines:
 *
 *   WAYS                       how many slices are hashed at once; it divides HASH_SLICES
 *   wide                       a type that holds one 64-bit word of each of those slices
 *   same(value)                the `wide` that has this value for every slice
 *   way_of(a, way)             the value that a `wide` has for one slice
 *   add(a, b), xor3(a, b, c)   the sum mod 2^64, and the exclusive or
 *   choose(), majority()       the standard's Ch and Maj
 *   ROTATE(a, n), SHIFT(a, n)  to the right, by a constant
 *   load_block(w, in, stride)  reads 16 big-endian words of slices that are `stride` bytes apart */
#include "byte_order.h"
#include "ct.h"
#include "sha2_blocks.h"

/* Round t. The standard's working variable a is s[-t mod 8], and b to h follow it cyclically, so
 * no value has to move between rounds. */
INLINED void one_round(wide s[8], unsigned int t, wide w, uint64_t constant) {
    const wide a = s[-t % 8], e = s[(4 - t) % 8];
    wide *const d = &s[(3 - t) % 8], *const h = &s[(7 - t) % 8];
    const wide early = add(add(*h, w), same(constant));
    const wide t1 = add(add(early, choose(e, s[(5 - t) % 8], s[(6 - t) % 8])),
                        xor3(ROTATE(e, 14), ROTATE(e, 18), ROTATE(e, 41)));

    *d = add(*d, t1);
    *h = add(add(t1, majority(a, s[(1 - t) % 8], s[(2 - t) % 8])),
             xor3(ROTATE(a, 28), ROTATE(a, 34), ROTATE(a, 39)));
}

INLINED wide next_word(const wide *w) {
    const wide p = w[-15], q = w[-2];
    return add(add(add(w[-16], w[-7]), xor3(ROTATE(p, 1), ROTATE(p, 8), SHIFT(p, 7))),
               xor3(ROTATE(q, 19), ROTATE(q, 61), SHIFT(q, 6)));
}

/* Takes a block of each slice, `stride` bytes apart. `w` is room for the message schedule. */
static __attribute__((noinline)) void compress(wide hash[8], wide w[80], const uint8_t *in,
                                               size_t stride) {
    wide s[8];

    load_block(w, in, stride);
    for (int t = 16; t < 80; t++) {
        w[t] = next_word(w + t);
    }
    UNROLLED for (int i = 0; i < 8; i++) {
        s[i] = hash[i];
    }
    for (int t = 0; t < 80; t += 8) {
        UNROLLED for (unsigned int i = 0; i < 8; i++) {
            one_round(s, i, w[t + i], pqc_sha512_constants[t + i]);
        }
    }
    UNROLLED for (int i = 0; i < 8; i++) {
        hash[i] = add(hash[i], s[i]);
    }
}

/* It is not inlined, so that wipe_stack() reaches its temporaries. */
static __attribute__((noinline)) void write_digests(uint8_t digests[WAYS][QCMDPC_HASH_BYTES], const wide hash[8]) {
        for (int i = 0; i < QCMDPC_HASH_BYTES / 8; i++) {
            UNROLLED for (size_t way = 0; way < WAYS; way++) {
                store_be64(digests[way] + 8 * i, way_of(hash[i], way));
            }
        }
}

/* The depth exceeds the stack frame of compress(). Without optimisation, every inlined value has a
 * place of its own there. */
#ifdef __OPTIMIZE__
CT_DEFINE_STACK_WIPE(wipe_stack, 32 * sizeof(wide))
#else
CT_DEFINE_STACK_WIPE(wipe_stack, 512 * sizeof(wide))
#endif

void qcmdpc_hash_slices(uint8_t digests[HASH_SLICES][QCMDPC_HASH_BYTES], const uint8_t *message,
                        size_t slice_bytes) {
    const size_t whole = slice_bytes - HASH_TAIL_BYTES;
    struct {
        wide hash[8], schedule[80];
        uint8_t last[WAYS][HASH_BLOCK_BYTES];
    } m;

    for (size_t first = 0; first < HASH_SLICES; first += WAYS, message += WAYS * slice_bytes) {
        for (int i = 0; i < 8; i++) {
            m.hash[i] = same(pqc_sha2_initial_values[8 + i]); /* SHA-384's follow SHA-512's */
        }
        for (size_t at = 0; at < whole; at += HASH_BLOCK_BYTES) {
            compress(m.hash, m.schedule, message + at, slice_bytes);
        }
        for (size_t way = 0; way < WAYS; way++) {
            memcpy(m.last[way], message + way * slice_bytes + whole, HASH_TAIL_BYTES);
            m.last[way][HASH_TAIL_BYTES] = 0x80;
            store_be64(m.last[way] + HASH_BLOCK_BYTES - 16, 0);
            store_be64(m.last[way] + HASH_BLOCK_BYTES - 8, 8 * slice_bytes);
        }
        compress(m.hash, m.schedule, (const uint8_t *)m.last, HASH_BLOCK_BYTES);
        write_digests(digests + first, m.hash);
    }
    ct_wipe(&m, sizeof m);
    wipe_stack();
}
