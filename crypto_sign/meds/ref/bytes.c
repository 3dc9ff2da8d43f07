#include "bytes.h"

#include "ct.h"

#define LOW_BITS ((1u << MEDS_BITS) - 1)

void stream_open(shake256incctx *stream, const uint8_t *seed, size_t length) {
    shake256_inc_init(stream);
    shake256_inc_absorb(stream, seed, length);
    shake256_inc_finalize(stream);
}

element sample(shake256incctx *stream) {
    for (;;) {
        uint8_t bytes[2];
        shake256_inc_squeeze(bytes, sizeof bytes, stream);
        const element x = (bytes[0] | bytes[1] << 8) & LOW_BITS;
        /* A discarded candidate says nothing about those that are kept. */
        if (ct_reveal(ct_negative(x - MEDS_Q))) {
            return x;
        }
    }
}

void sample_matrix(matrix *a, size_t rows, size_t columns, shake256incctx *stream) {
    matrix_zero(a, rows, columns);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            a->e[i][j] = sample(stream);
        }
    }
}

void expand_invertible(matrix *a, const uint8_t seed[MEDS_KEY_SEED_BYTES]) {
    shake256incctx stream;
    matrix inverse;

    stream_open(&stream, seed, MEDS_KEY_SEED_BYTES);
    do {
        sample_matrix(a, MEDS_M, MEDS_M, &stream);
    } while (!matrix_invert(&inverse, a));
}

void pack_element(bit_writer *writer, element x) {
    writer->bits |= (uint32_t)x << writer->held;
    for (writer->held += MEDS_BITS; writer->held >= 8; writer->held -= 8) {
        *writer->out++ = (uint8_t)writer->bits;
        writer->bits >>= 8;
    }
}

void pack_end(bit_writer *writer) {
    if (writer->held > 0) {
        *writer->out++ = (uint8_t)writer->bits;
    }
}

void pack_matrix(uint8_t *out, const matrix *a) {
    bit_writer writer = {out, 0, 0};

    for (size_t i = 0; i < a->rows; i++) {
        for (size_t j = 0; j < a->columns; j++) {
            pack_element(&writer, a->e[i][j]);
        }
    }
    pack_end(&writer);
}

element unpack_element(const uint8_t *in, size_t index) {
    const size_t first = index * MEDS_BITS, last = first + MEDS_BITS - 1;
    uint32_t bits = 0;

    for (size_t byte = first >> 3; byte <= last >> 3; byte++) {
        bits |= (uint32_t)in[byte] << 8 * (byte - (first >> 3));
    }
    return mod_q((bits >> (first & 7)) & LOW_BITS);
}

void unpack_matrix(matrix *a, size_t rows, size_t columns, const uint8_t *in) {
    matrix_zero(a, rows, columns);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            a->e[i][j] = unpack_element(in, i * columns + j);
        }
    }
}
