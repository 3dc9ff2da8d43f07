#include "sampler.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "candidates are read where they lie");
_Static_assert(SAMPLE_BLOCK * sizeof(fq) == SHAKE256_RATE, "one block of the sponge");

void sampler_init(sampler *s, const uint8_t seed[MEDS_KEY_SEED_BYTES]) {
    shake256_absorb(&s->sponge, seed, MEDS_KEY_SEED_BYTES);
    s->next = s->end = 0;
}

void sampler_read(sampler *s, fq *out, size_t count) {
    while (count > 0) {
        if (s->next == s->end) {
            shake256_squeezeblocks((uint8_t *)s->block, 1, &s->sponge);
            s->next = 0;
            s->end = sample_block(s->block);
        }
        const size_t take = count < s->end - s->next ? count : s->end - s->next;
        memcpy(out, s->block + s->next, take * sizeof(fq));
        s->next += take;
        out += take;
        count -= take;
    }
}

void sampler_read_matrix(sampler *s, matrix *out, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i++) {
        sampler_read(s, out->e[i], columns);
        matrix_pad_row(out->e[i], columns);
    }
}

void sampler_read_invertible(sampler *s, matrix *out, secrecy mode, matrix *copy,
                             linear_work *work) {
    do {
        sampler_read_matrix(s, out, MEDS_M, MEDS_M);
        *copy = *out;
    } while (!is_invertible(copy, MEDS_M, mode, work));
}
