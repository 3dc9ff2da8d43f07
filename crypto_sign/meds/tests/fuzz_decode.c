/* A libFuzzer target for what a streaming verifier decodes: Packs, the challenge and the path.
 * Each buffer has its exact size, so that AddressSanitizer sees any step outside it. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"
#include "packer.h"
#include "seeds.h"

/* The input, repeated or cut to this length. */
static uint8_t *stretch(const uint8_t *data, size_t size, size_t bytes) {
    uint8_t *copy = malloc(bytes);

    for (size_t i = 0; i < bytes; i++) {
        copy[i] = data[i % size];
    }
    return copy;
}

static void decode_elements(const uint8_t *data, size_t size, size_t first, size_t count) {
    uint8_t *pack = stretch(data, size, MEDS_PACKED_BYTES(first + count));
    fq *elements = malloc(count * sizeof(fq));

    unpack(elements, pack, first, count);
    for (size_t i = 0; i < count; i++) {
        assert(elements[i] == (fq)(get_element(pack, first + i) % MEDS_Q));
    }
    free(elements);
    free(pack);
}

static void decode_matrix(const uint8_t *data, size_t size, size_t rows, size_t columns) {
    const size_t bytes = MEDS_PACKED_BYTES(rows * columns);
    uint8_t *pack = stretch(data, size, bytes), *again = malloc(bytes);
    matrix a;

    unpack_matrix(&a, pack, rows, columns);
    pack_matrix(again, &a, rows, columns);
    for (size_t i = 0; i < rows * columns; i++) {
        assert(get_element(again, i) == get_element(pack, i) % MEDS_Q);
    }
    free(again);
    free(pack);
}

static void decode_challenge_and_path(const uint8_t *data, size_t size) {
    uint8_t *digest = stretch(data, size, MEDS_DIGEST_BYTES);
    uint8_t *salt = stretch(data, size, MEDS_SALT_BYTES);
    uint8_t *path = stretch(data, size, MEDS_PATH_SEEDS * MEDS_SEED_BYTES);
    uint8_t h[MEDS_T], seed[MEDS_SEED_BYTES];
    seed_source seeds;
    size_t weight = 0;

    expand_challenge(h, digest, &own_protocol);
    seeds_from_path(&seeds, path, salt, h, MEDS_T);
    for (size_t round = 0; round < MEDS_T; round++) {
        assert(h[round] < MEDS_S);
        if (h[round] == 0) {
            seeds_get(&seeds, seed, round);
        } else {
            weight++;
        }
    }
    assert(weight == MEDS_W);
    free(path);
    free(salt);
    free(digest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= 2) {
        decode_elements(data, size, data[0], 1 + (size_t)data[1]);
        decode_matrix(data, size, 1 + data[0] % MEDS_N, 1 + data[1] % MEDS_N);
        decode_challenge_and_path(data, size);
    }
    return 0;
}
