#include "regions.h"

#include "memory.h"
#include "output.h"

/* A watched function that has been entered and not left. Tail calls stack several on one depth. */
struct scope {
    const struct watch *watch;
    size_t depth;
    struct account *account;
};

struct account *current_account;

static struct scope *scopes;
static size_t scope_count, scope_capacity;
static bool hashing;
static uint64_t returned;

static void push(const struct watch *watch, size_t depth) {
    if (scope_count == scope_capacity) {
        scope_capacity = 2 * scope_capacity + 16;
        scopes = resize(scopes, scope_capacity * sizeof *scopes);
    }
    if (current_account != NULL || watch->role == ROLE_COUNT) {
        current_account = ledger_account(current_account, watch, hashing);
        current_account->calls++;
    }
    scopes[scope_count++] = (struct scope){watch, depth, current_account};
}

static void pop(bool has_returned) {
    const struct scope *scope = &scopes[--scope_count];
    if (scope->watch->role == ROLE_HASH) {
        hashing = false;
    } else if (scope->watch->role == ROLE_COUNT && has_returned) {
        output_region(scope->account->id);
        returned++;
    } else if (scope->watch->role == ROLE_COUNT) {
        output_unfinished(scope->watch->index);
    }
    current_account = scope_count > 0 ? scopes[scope_count - 1].account : NULL;
}

static bool is_open(const struct watch *watch) {
    for (size_t i = 0; i < scope_count; i++) {
        if (scopes[i].watch == watch) {
            return true;
        }
    }
    return false;
}

void regions_enter(const struct watch *watch, size_t depth) {
    if (watch->role == ROLE_HASH ? !hashing : !is_open(watch)) {
        hashing |= watch->role == ROLE_HASH;
        push(watch, depth);
    }
}

void regions_reach(const struct watch *function, size_t depth, enum arrival arrival) {
    if (current_account == NULL) {
        return;
    }
    /* Direct recursion stays in one account. */
    if (current_account->watch == function) {
        current_account->calls += arrival == BY_CALL;
        return;
    }
    /* So does a cycle of jumps, which would otherwise deepen the tree at every turn. */
    for (size_t i = scope_count;
         i-- > 0 && scopes[i].depth == depth && scopes[i].watch->role == ROLE_FUNCTION;) {
        if (scopes[i].watch == function) {
            scope_count = i + 1;
            current_account = scopes[i].account;
            current_account->calls += arrival == BY_JUMP_TO_START;
            return;
        }
    }
    push(function, depth);
}

void regions_leave(size_t depth) {
    while (scope_count > 0 && scopes[scope_count - 1].depth > depth) {
        /* If one of its callers returned, it was left earlier, at a moment we did not see. */
        pop(scopes[scope_count - 1].depth == depth + 1);
    }
}

void regions_finish(void) {
    while (scope_count > 0) {
        pop(false);
    }
}

uint64_t regions_returned(void) {
    return returned;
}
