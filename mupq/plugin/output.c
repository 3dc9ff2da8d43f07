#include "output.h"

#include <inttypes.h>
#include <stdio.h>

static FILE *report;

bool output_open(const char *path) {
    report = fopen(path, "w");
    if (report == NULL) {
        perror(path);
    }
    return report != NULL;
}

void output_region(size_t watch, uint64_t instructions, uint64_t hashing_instructions) {
    fprintf(report, "region %zu %" PRIu64 " %" PRIu64 "\n", watch, instructions,
            hashing_instructions);
}

void output_unfinished(size_t watch) {
    fprintf(report, "unfinished %zu\n", watch);
}

void output_too_deep(void) {
    fputs("too-deep\n", report);
}

void output_close(void) {
    if (!ferror(report)) {
        fputs("end\n", report);
    }
    fflush(report);
}
