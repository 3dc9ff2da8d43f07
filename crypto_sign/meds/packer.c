#include "packer.h"

static void emit(packer *p, const fq *packed, size_t bytes) {
    if (p->hash != NULL) {
        shake256_inc_absorb(p->hash, (const uint8_t *)packed, bytes);
    } else {
        memcpy(p->out, packed, bytes);
        p->out += bytes;
    }
}

void packer_push(packer *p, size_t count) {
    fq *start = p->buffer + PACKER_FRONT;
    const size_t groups = (p->held + count) / PACK_GROUP;

    memcpy(start, p->carry, p->held * sizeof(fq));
    p->held = (p->held + count) % PACK_GROUP;
    memcpy(p->carry, start + groups * PACK_GROUP, p->held * sizeof(fq));
    pack_groups(start, groups);
    emit(p, start, groups * PACK_GROUP_BYTES);
}

void packer_finish(packer *p) {
    memset(p->buffer, 0, PACK_GROUP * sizeof(fq));
    memcpy(p->buffer, p->carry, p->held * sizeof(fq));
    pack_groups(p->buffer, 1);
    emit(p, p->buffer, MEDS_PACKED_BYTES(p->held));
}

void pack_matrix(uint8_t *out, const matrix *a, size_t rows, size_t columns) {
    uint32_t bits = 0, held = 0;

    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            bits |= fq_canonical(a->e[i][j]) << held;
            for (held += MEDS_BITS; held >= 8; held -= 8) {
                *out++ = (uint8_t)bits;
                bits >>= 8;
            }
        }
    }
    if (held > 0) {
        *out = (uint8_t)bits;
    }
}

void unpack(fq *out, const uint8_t *in, size_t first, size_t count) {
    for (size_t bit = first * MEDS_BITS; count > 0; count--, bit += MEDS_BITS) {
        const uint8_t *at = in + bit / 8;
        uint32_t bits = at[0] | (uint32_t)at[1] << 8;
        if (MEDS_BITS != 12 && bit % 8 + MEDS_BITS > 16) {
            bits |= (uint32_t)at[2] << 16;
        }
        const int32_t value = (bits >> bit % 8) & ((1 << MEDS_BITS) - 1);
        *out++ = (fq)fq_canonical(value - MEDS_Q);
    }
}

void unpack_matrix(matrix *a, const uint8_t *in, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i++) {
        unpack(a->e[i], in, i * columns, columns);
        matrix_pad_row(a->e[i], columns);
    }
}
