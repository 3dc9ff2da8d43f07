#include "codes.h"

#include "packer.h"

void normal_codeword_tail(fq tail[MEDS_TAIL], size_t j) {
    memset(tail, 0, MEDS_TAIL * sizeof(fq));
    for (size_t i = 1; i < MEDS_M && i + j < MEDS_N; i++) {
        tail[i * MEDS_N + i + j - MEDS_K] = 1;
    }
}

void code_reader_init(code_reader *r, code_form form, const uint8_t *source) {
    r->row = 0;
    r->packed = form == CODE_FROM_PACK ? source : NULL;
    if (form == CODE_FROM_SEED) {
        sampler_init(&r->stream, source);
    }
}

void code_reader_next(code_reader *r, fq tail[MEDS_TAIL]) {
    const size_t j = r->row++;

    if (r->packed == NULL) {
        sampler_read(&r->stream, tail, MEDS_TAIL);
    } else if (j >= 2) {
        unpack(tail, r->packed, MEDS_ROW1_STORED + (j - 2) * MEDS_TAIL, MEDS_TAIL);
    } else {
        normal_codeword_tail(tail, j);
        unpack(tail + MEDS_TAIL - MEDS_ROW1_STORED, r->packed, 0, j * MEDS_ROW1_STORED);
    }
}
