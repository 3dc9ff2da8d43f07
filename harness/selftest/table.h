/* The table of measured beside modelled cycles. Each core's folder supplies its rows. */
#ifndef HARNESS_SELFTEST_TABLE_H
#define HARNESS_SELFTEST_TABLE_H

#include <stdint.h>

/* A loop in assembly, so that the compiler cannot change its cost. */
typedef void sequence(void *memory, void *other_memory, uint32_t turns);

#define LOOP_TURNS 100
#define KECCAK_TURNS 4

typedef struct {
    const char *name, *bank;
    sequence *run;
    uint32_t turns;
    void *memory, *other_memory;
    int outside_model; /* this board's bank has no counterpart in the model */
} table_row;

/* `model` heads the last column but one. */
void send_table_head(const char *model);
void send_row(table_row row);

/* From the core's folder: says what its model describes, and sends the table. */
void send_core_table(void);

#endif
