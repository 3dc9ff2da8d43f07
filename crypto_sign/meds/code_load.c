/* Expands a code whole, into the backend's layout. */
#include "codes.h"

void code_load(code *g, code_form form, const uint8_t *source) {
    code_reader reader;
    fq word[MEDS_MN];

    code_reader_init(&reader, form, source);
    for (size_t j = 0; j < MEDS_K; j++) {
        for (size_t i = 0; i < MEDS_M; i++) {
            code_reader_next(&reader, word + i * MEDS_N);
        }
        code_store(g, j, word);
    }
}
