/* Expands a code whole, into the backend's layout. */
#include "codes.h"

void code_load(code *g, code_form form, const uint8_t *source) {
    code_reader reader;
    fq word[MEDS_MN];

    code_reader_init(&reader, form, source);
    memset(word, 0, MEDS_K * sizeof(fq));
    for (size_t j = 0; j < MEDS_K; j++) {
        word[j] = 1;
        code_reader_next(&reader, word + MEDS_K);
        code_store(g, j, word);
        word[j] = 0;
    }
}
