/* AES-CTR-PRF, and the generators that draw from it. */
#include "ct.h"
#include "lanes.h"

#define PAIR_BYTES (2 * AES_BLOCKBYTES) /* the constant-time AES encrypts two blocks at once */

void qcmdpc_prf_init(qcmdpc_prf *prf, const uint8_t seed[QCMDPC_SEED_BYTES]) {
    aes256_ecb_keyexp(&prf->key, seed);
    prf->used = 0;
}

/* Writes whole pairs of AES blocks from the stream's position, which must be at the start of a
 * pair. The caller advances the position. */
static void encrypt_pairs(uint8_t *out, size_t bytes, const qcmdpc_prf *prf) {
    const uint32_t first = (uint32_t)(prf->used / AES_BLOCKBYTES);
    const size_t blocks = bytes / AES_BLOCKBYTES;
    size_t j = 0;

#if LANES_BYTES >= 32
    /* These cores encrypt so fast that it pays to write several blocks' counters at once. */
    static const uint32_t numbers[4][4] = {{0}, {1}, {2}, {3}}, ones[4][4] = {{1}, {1}, {1}, {1}};
    const uint32_t step = LANES_BYTES / AES_BLOCKBYTES;

    for (lanes counters = lanes_load(numbers) + lanes_load(ones) * first; j + step <= blocks;
         j += step) {
        lanes_store(out + j * AES_BLOCKBYTES, counters);
        counters += lanes_load(ones) * step;
    }
#endif
    for (; j < blocks; j++) {
        const uint32_t counter[4] = {first + (uint32_t)j, 0, 0, 0};
        memcpy(out + j * AES_BLOCKBYTES, counter, sizeof counter);
    }
    aes256_ecb(out, out, blocks, &prf->key);
}

static int has_left(const qcmdpc_prf *prf, uint64_t bytes) {
    return bytes <= QCMDPC_PRF_MAX_BYTES - prf->used;
}

qcmdpc_status qcmdpc_prf_read(uint8_t *out, size_t bytes, qcmdpc_prf *prf) {
    if (!has_left(prf, bytes)) {
        return QCMDPC_OVERUSED;
    }
    while (bytes > 0) {
        const size_t start = prf->used % PAIR_BYTES;
        size_t taken = bytes - bytes % PAIR_BYTES;

        if (start == 0 && taken > 0) {
            encrypt_pairs(out, taken, prf);
        } else {
            if (start == 0) {
                encrypt_pairs(prf->pair, PAIR_BYTES, prf);
            }
            taken = bytes < PAIR_BYTES - start ? bytes : PAIR_BYTES - start;
            memcpy(out, prf->pair + start, taken);
        }
        prf->used += taken;
        out += taken;
        bytes -= taken;
    }
    return QCMDPC_OK;
}

qcmdpc_status qcmdpc_plain(uint32_t *out, size_t n, qcmdpc_prf *prf) {
    if (!is_string_length(n)) {
        return QCMDPC_BAD_PARAMETER;
    }
    const qcmdpc_status status = qcmdpc_prf_read((uint8_t *)out, (n + 7) / 8, prf);
    if (status == QCMDPC_OK) {
        cut_string(out, n);
    }
    return status;
}

qcmdpc_status qcmdpc_odd(uint32_t *out, size_t n, qcmdpc_prf *prf) {
    const qcmdpc_status status = qcmdpc_plain(out, n, prf);
    if (status == QCMDPC_OK) {
        uint32_t parity = 0;
        for (size_t i = 0; i < QCMDPC_WORDS(n); i++) {
            parity ^= out[i];
        }
        for (int shift = 16; shift > 0; shift /= 2) {
            parity ^= parity >> shift;
        }
        /* GCC makes a comparison of ~parity & 1, even without optimisation. */
        out[0] ^= ct_barrier(~parity) & 1;
    }
    return status;
}

static int is_listed(const uint32_t *list, size_t count, uint32_t value) {
    size_t i = 0;
#if LANES_BYTES > 4
    lanes equal = {0};
    for (; i + LANES_BYTES / 4 <= count; i += LANES_BYTES / 4) {
        equal |= (lanes)(lanes_load(list + i) == value);
    }
    if (!lanes_are_zero(equal)) {
        return 1;
    }
#endif
    UNROLLED for (; i < count; i++) {
        if (list[i] == value) {
            return 1;
        }
    }
    return 0;
}

qcmdpc_status qcmdpc_weight_list(uint32_t *list, size_t count, size_t n, qcmdpc_prf *prf) {
    if (!is_string_length(n) || count > n) {
        return QCMDPC_BAD_PARAMETER;
    }
    uint32_t mask = 0; /* of ceil(log2 n) bits */
    while (mask < n - 1) {
        mask = 2 * mask + 1;
    }
    /* Each round draws one candidate for every empty place of the list, straight into those
     * places. So it never takes more from the stream than drawing one at a time would. */
    for (size_t kept = 0; kept < count;) {
        if (qcmdpc_prf_read((uint8_t *)(list + kept), 4 * (count - kept), prf) != QCMDPC_OK) {
            ct_wipe(list, count * sizeof *list);
            return QCMDPC_OVERUSED;
        }
        for (size_t i = kept; i < count; i++) {
            const uint32_t value = list[i] & mask;
            if (value < n && !is_listed(list, kept, value)) {
                list[kept++] = value;
            }
        }
    }
    return QCMDPC_OK;
}

qcmdpc_status qcmdpc_leaky_fake_bits(uint32_t *positions, uint8_t *leaky_flags, size_t w,
                                     size_t fakes, size_t r, qcmdpc_prf *prf, uint32_t *work) {
    if (!is_block_length(r) || w < 1 || w > QCMDPC_MAX_WEIGHT || w > r || fakes > r - w) {
        return QCMDPC_BAD_PARAMETER;
    }
    if (qcmdpc_weight_list(positions, w + fakes, r, prf) != QCMDPC_OK ||
        qcmdpc_weight_list(work, fakes, w + fakes, prf) != QCMDPC_OK) {
        return QCMDPC_OVERUSED;
    }
    memset(leaky_flags, QCMDPC_REAL, w + fakes);
    for (size_t i = 0; i < fakes; i++) {
        leaky_flags[work[i]] = QCMDPC_FAKE;
    }
    return QCMDPC_OK;
}
