/* Each kernel on crafted secrets, for the taint check of `pqcortex ct`: zeros, all ones, zero
 * pivots and singular systems. Code that does not run is not checked. */
#include "ct/marks.h"
#include "plain.h"

typedef struct {
    uint8_t cells[OV_V * OV_CELL], w[OV_W_BYTES], c[OV_C_BYTES];
    cell k[OV_M], r, z;
    scalar scalars[OV_V];
    oil prepared;
    solve_work solving;
    keygen_work generating;
} operands;

static void fill_secret(void *memory, size_t bytes, pattern kind) {
    fill(memory, bytes, kind);
    ct_mark_secret(memory, bytes);
}

/* Whether a system is singular must come back public. If not, the finding names this function. */
static __attribute__((noinline)) void solve_and_branch(operands *o) {
    ct_mark_secret(o->k, sizeof o->k);
    if (solve(o->z, (const cell *)o->k, o->r, &o->solving)) {
        __asm__ volatile("nop");
    }
}

static void run_kernels(operands *o, pattern kind) {
    fill_secret(o->w, sizeof o->w, kind);
    fill_secret(o->r, sizeof o->r, kind);
    fill_secret(o->cells, sizeof o->cells, kind);
    scale_add(o->c, o->cells, sizeof o->cells, get_element(o->w, 0));
    prepare_scalars(o->scalars, o->w);
    cells_dot(o->r, o->scalars, o->cells, OV_CELL, OV_V);
#ifdef OV_ROWS_DOT
    static uint8_t rows[OV_B_BYTES];
    fill_secret(rows, sizeof rows, kind);
    rows_dot(o->k, o->scalars, rows);
#endif

    fill(o->k, sizeof o->k, kind);
    solve_and_branch(o);
    fill_independent(o->k, kind);
    solve_and_branch(o);

    ct_mark_public(o->cells, sizeof o->cells); /* as A is */
    scale_add_public(o->c + 1, o->cells, sizeof o->cells, get_element(o->w, 0));
    prepare_oil(&o->prepared, o->w);
    add_oil_product(o->k, &o->prepared, 0, o->cells, OV_V, &o->generating);
    fold_row(o->c, &o->prepared, 0, (const cell *)o->k, &o->generating);
    finish_fold(o->c);
}

int main(void) {
    static operands o;

    protocol_begin(CLOCK_FAST);
    for (pattern kind = RANDOM; kind < PATTERNS; kind++) {
        run_kernels(&o, kind);
    }
    protocol_end();
    return 0;
}
