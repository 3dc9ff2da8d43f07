/* The building blocks of Drucker and Gueron, "A toolbox for software optimization of QC-MDPC
 * code-based cryptosystems", which comments call the paper. Names such as WeightList and
 * CountUPC are the paper's. These functions are for designers and benchmarks, and do not make up
 * a KEM.
 *
 * Polynomials belong to GF(2)[x] / (x^r + 1). A key is two blocks h0 and h1, which are
 * polynomials with w ones each. An error (e0, e1) has t ones in all, and its syndrome is s = e0
 * h0 + e1 h1.
 *
 * - Sizes are public. Each function says whether it is constant time in everything else.
 * - A string of n bits is QCMDPC_WORDS(n) words. Bit j is bit j mod 32 of word j / 32, and the
 *   bits from n upward are zero, on the way in and out.
 * - Buffers do not overlap, unless a function allows it. Byte buffers may have any alignment.
 * - A work area is left holding secrets, as is a qcmdpc_prf: whoever owns it wipes it.
 * - After QCMDPC_BAD_PARAMETER or QCMDPC_TOO_SHORT, nothing has been written or drawn. */
#ifndef QCMDPC_H
#define QCMDPC_H

#include <stddef.h>
#include <stdint.h>

#include "aes.h"

typedef enum {
    QCMDPC_OK,
    QCMDPC_OVERUSED,      /* the seed has too few bytes left */
    QCMDPC_TOO_SHORT,     /* the message cannot be cut into slices */
    QCMDPC_BAD_PARAMETER, /* a size, weight, position or method is outside its stated range */
    QCMDPC_NOT_DECODED,   /* the syndrome was not zero at the iteration limit */
} qcmdpc_status;

#define QCMDPC_MAX_R (1u << 24) /* every r is from 1 to this, and every n from 1 to twice this */
#define QCMDPC_WORDS(n) (((size_t)(n) + 63) / 64 * 2)

/* ---- Pseudorandom generators ---- */

#define QCMDPC_SEED_BYTES 32
#define QCMDPC_PRF_MAX_BYTES ((uint64_t)0xffffffffu * AES_BLOCKBYTES)

/* AES-CTR-PRF. Block j of the stream is the AES-256 encryption of j, in 16 little-endian bytes. */
typedef struct {
    aes256ctx key;
    uint64_t used;                    /* the bytes taken so far */
    uint8_t pair[2 * AES_BLOCKBYTES]; /* the two blocks that `used` points into the middle of */
} qcmdpc_prf;

/* Constant time. */
void qcmdpc_prf_init(qcmdpc_prf *prf, const uint8_t seed[QCMDPC_SEED_BYTES]);

/* The stream's next bytes. After QCMDPC_OVERUSED, none has been written or taken. Constant time. */
qcmdpc_status qcmdpc_prf_read(uint8_t *out, size_t bytes, qcmdpc_prf *prf);

/* Plain(n): the next ceil(n / 8) bytes, cut to n bits. Odd(n): that, with bit 0 flipped if the
 * weight is even. Overuse is as for qcmdpc_prf_read(). Constant time. */
qcmdpc_status qcmdpc_plain(uint32_t *out, size_t n, qcmdpc_prf *prf);
qcmdpc_status qcmdpc_odd(uint32_t *out, size_t n, qcmdpc_prf *prf);

/* WeightList(count, n): `count` <= n distinct positions below n, in drawing order. After
 * QCMDPC_OVERUSED the list is zero. NOT constant time: it branches on every draw. */
qcmdpc_status qcmdpc_weight_list(uint32_t *list, size_t count, size_t n, qcmdpc_prf *prf);

/* ApplyWlist: the n bits with ones at the listed positions. A position from n upward is passed
 * over, and a repeated one counts once. Constant time. */
qcmdpc_status qcmdpc_apply_wlist(uint32_t *out, size_t n, const uint32_t *list, size_t count);

/* ---- ParallelizedHash: SHA-384 over the SHA-384 of 8 slices, and the bytes left over ---- */

#define QCMDPC_HASH_BYTES 48
#define QCMDPC_HASH_MIN_BYTES 888

/* A shorter message gives QCMDPC_TOO_SHORT. Constant time. */
qcmdpc_status qcmdpc_parallel_hash(uint8_t digest[QCMDPC_HASH_BYTES], const uint8_t *message,
                                   size_t bytes);

/* ---- Products mod x^r + 1, for odd r ---- */

/* The leaf is the product that ends Karatsuba's recursion. It is a schoolbook product on 64-bit
 * words, taken by columns (vertical) or by rows (horizontal), or the product that BIKE uses. That
 * is on 32-bit words, or on carry-less vectors in the forms `avx2` and `avx512`. All three give the
 * same result. */
typedef enum { QCMDPC_VERTICAL, QCMDPC_HORIZONTAL, QCMDPC_BIKE_LEAF } qcmdpc_leaf;

#define QCMDPC_MAX_BASE 16
/* The product and Karatsuba's scratch take 2 * QCMDPC_WORDS(r) words each. Rounding adds up to 4
 * words for each level of the recursion, and QCMDPC_MAX_R has 18 levels. */
#define QCMDPC_MULTIPLY_WORK_WORDS(r) (4 * QCMDPC_WORDS(r) + 72)

/* out = a * b, where `out` may be either operand. A schoolbook takes over at `base` words of 64
 * bits or fewer, from 1 to QCMDPC_MAX_BASE. BIKE's leaf has a size of its own. Constant time. */
qcmdpc_status qcmdpc_multiply(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t r,
                              qcmdpc_leaf leaf, size_t base, uint32_t *work);

/* The reduction alone. The product has 2 * QCMDPC_WORDS(r) words and a degree below 2r, and `out`
 * may be the same array. Constant time. */
qcmdpc_status qcmdpc_reduce(uint32_t *out, const uint32_t *product, size_t r);

/* ---- Decoding. NOTHING below is constant time: addresses reveal the key and the error. ---- */

#define QCMDPC_MAX_WEIGHT 255 /* a counter is a byte */
#define QCMDPC_REAL 0xff
#define QCMDPC_FAKE 0

/* One of the key's two polynomials, as a list of `slots` distinct positions below r. A slot is
 * an entry of that list. With the paper's fake bits, some slots are decoys that do not belong to
 * the polynomial. At most QCMDPC_MAX_WEIGHT slots are real, and all are real if `leaky_flags` is
 * NULL. */
typedef struct {
    const uint32_t *positions;
    size_t slots;
    const uint8_t *leaky_flags; /* fake bits: for each slot, QCMDPC_REAL or QCMDPC_FAKE */
} qcmdpc_block;

/* Draws the w + fakes <= r positions and flags of a block with fake bits. `work` holds `fakes`
 * words. After QCMDPC_OVERUSED the outputs mean nothing.
 *
 * FAKE BITS LEAK THE KEY, and are here to be measured only. Addresses reveal both long lists, and
 * with the public key the flags then follow from r linear equations. BIKE never uses them. */
qcmdpc_status qcmdpc_leaky_fake_bits(uint32_t *positions, uint8_t *leaky_flags, size_t w,
                                     size_t fakes, size_t r, qcmdpc_prf *prf, uint32_t *work);

/* s = e0 * h0 + e1 * h1, for an error of t positions below 2r. Those from r upward are e1's. */
qcmdpc_status qcmdpc_syndrome(uint32_t *s, const uint32_t *error, size_t t,
                              const qcmdpc_block key[2], size_t r);

/* How the counters are summed. BYTEWISE is the paper's way, with a byte for each bit of the
 * syndrome. SLICED packs eight bits in each byte, and adds them bit-sliced with carry-save
 * adders. Both give the same counters. */
typedef enum { QCMDPC_BYTEWISE, QCMDPC_SLICED } qcmdpc_counting;

/* A block has r counters of one byte, padded to a multiple of 512. Counting works on the
 * syndrome written twice with a byte for each bit, plus 128 bytes for the widest loads and
 * stores. Decoding also keeps the counters of both blocks. */
#define QCMDPC_COUNTER_BYTES(r) (((size_t)(r) + 511) / 512 * 512)
#define QCMDPC_COUNT_WORK_BYTES(r) (2 * QCMDPC_COUNTER_BYTES(r) + 128)
#define QCMDPC_DECODE_WORK_BYTES(r) (2 * QCMDPC_COUNTER_BYTES(r) + QCMDPC_COUNT_WORK_BYTES(r))

/* CountUPC counts the unsatisfied parity checks of each position: counter i is the sum of s[(i +
 * q) mod r] over the real positions q. It writes QCMDPC_COUNTER_BYTES(r) counters, which are
 * zero from r upward. */
qcmdpc_status qcmdpc_count_upc(uint8_t *counters, const uint32_t *s, const qcmdpc_block *h,
                               size_t r, qcmdpc_counting counting, uint8_t *work);

/* Reduced Weight: CountUPC over the slots (offset + i) mod w for i < w - alpha. Both alpha and the
 * offset are below w, and the block has no fake bits. */
qcmdpc_status qcmdpc_count_upc_reduced(uint8_t *counters, const uint32_t *s, const qcmdpc_block *h,
                                       size_t r, size_t alpha, size_t offset,
                                       qcmdpc_counting counting, uint8_t *work);

typedef struct {
    uint32_t syndrome_weight; /* before the iteration */
    uint32_t threshold;
} qcmdpc_iteration;

typedef struct {
    uint32_t delta; /* an iteration flips where counter >= max(largest counter - delta, 1) */
    uint32_t limit; /* of iterations */
    qcmdpc_counting counting;
    size_t alpha;            /* not zero for Reduced Weight */
    qcmdpc_prf *offsets;     /* for Reduced Weight: each count takes WeightList(1, w), h0's first */
    qcmdpc_iteration *trace; /* NULL, or room for `limit` iterations */
} qcmdpc_decoder;

/* BitFlip. Writes the estimate e0 and then e1, in QCMDPC_WORDS(r) words each, and the number of
 * iterations run. Adds the estimate's syndrome to s, which QCMDPC_OK says is then zero. After
 * QCMDPC_NOT_DECODED or QCMDPC_OVERUSED, all three stand as the last whole iteration left them. */
qcmdpc_status qcmdpc_bit_flip(uint32_t *estimate, uint32_t *iterations, uint32_t *s,
                              const qcmdpc_block key[2], size_t r, const qcmdpc_decoder *decoder,
                              uint8_t *work);

#endif
