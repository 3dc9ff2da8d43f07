#include "table.h"

#include <string.h>

#include "protocol.h"

#define NAME_WIDTH 36
#define BANK_WIDTH 8
#define FIGURE_WIDTH 11

/* The least of several runs is one with warm caches and no interrupt. */
#define BOARD_RUNS 5

static const struct {
    const char *name, *bank;
    uint32_t cycles;
} modelled[] = {
#include "modelled.inc"
    {NULL, NULL, 0},
};

/* In an emulator, the plugin prices these calls: two for each row. */
MEASURED void measured_sequence(const table_row *row, uint32_t turns) {
    row->run(row->memory, row->other_memory, turns);
}

/* One copy serves both lengths, since even the address that a call returns to changes its cost. */
MEASURED static int64_t least_cycles(const table_row *row, uint32_t turns) {
    int64_t least = INT64_MAX;
    for (int run = hal_has_cycle_counter() ? BOARD_RUNS : 1; run > 0; run--) {
        uint64_t start = hal_get_time();
        measured_sequence(row, turns);
        int64_t cycles = (int64_t)(hal_get_time() - start);
        least = cycles < least ? cycles : least;
    }
    return least;
}

/* Zero if the model has no figure. */
static int64_t modelled_cycles(const table_row *row) {
    for (size_t i = 0; modelled[i].name != NULL && !row->outside_model; i++) {
        if (strcmp(modelled[i].name, row->name) == 0 && strcmp(modelled[i].bank, row->bank) == 0) {
            return modelled[i].cycles;
        }
    }
    return 0;
}

static void write_padding(const char *text, size_t width) {
    for (size_t column = strlen(text); column < width; column++) {
        hal_write_str(" ");
    }
}

static void write_left(const char *text, size_t width) {
    hal_write_str(text);
    write_padding(text, width);
}

static void write_right(const char *text) {
    hal_write_str(" ");
    write_padding(text, FIGURE_WIDTH - 1);
    hal_write_str(text);
}

/* The quotient to two decimals, or a dash if the divisor is zero. */
static void write_quotient(int64_t dividend, int64_t divisor) {
    if (divisor == 0) {
        write_right("-");
        return;
    }
    char text[sizeof "-92233720368547758.07"];
    char *first = text + sizeof text - 1;
    int64_t hundredths = (100 * (dividend < 0 ? -dividend : dividend) + divisor / 2) / divisor;

    *first = '\0';
    for (int place = 0; place < 3 || hundredths != 0; place++, hundredths /= 10) {
        if (place == 2) {
            *--first = '.';
        }
        *--first = (char)('0' + hundredths % 10);
    }
    if (dividend < 0) {
        *--first = '-';
    }
    write_right(first);
}

void send_table_head(const char *model) {
    write_left("cycles a turn", NAME_WIDTH);
    write_left("memory", BANK_WIDTH);
    write_right("measured");
    write_right(model);
    write_right("ratio");
    hal_send_str("");
}

void send_row(table_row row) {
    /* The call and the reading of the counter cost the same in both, and cancel. */
    int64_t once = least_cycles(&row, row.turns);
    int64_t measured = least_cycles(&row, 2 * row.turns) - once;
    int64_t model = modelled_cycles(&row);
    int counted = hal_has_cycle_counter();

    write_left(row.name, NAME_WIDTH);
    write_left(row.bank, BANK_WIDTH);
    write_quotient(measured, counted ? row.turns : 0);
    write_quotient(model, model != 0 ? row.turns : 0);
    write_quotient(measured, counted ? model : 0);
    hal_send_str("");
}
