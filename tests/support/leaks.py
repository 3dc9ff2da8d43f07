"""Toys that leak their secret key, for the checks of `pqcortex ct` to name."""

from support.toys import verdict

# The fault is on line 3 of planted.h.
PLANTED = """#include "crypto_declassify.h"
static volatile unsigned sink, table[256];
static __attribute__((noinline)) void leak(const unsigned char *key) {{ {} }}
#define {} leak(sk)
"""
BRANCH = "if (key[0] & 1) { sink = 1; }"
INDEX = "sink = table[key[0]];"
DECLASSIFIED = "unsigned char b = key[0] & 1; crypto_declassify(&b, 1); if (b) { sink = 1; }"


def plant(toys, name, statement):
    toys.add(f"toy/{name}", PLANTED.format(statement, "AFTER_SIGNING"))


def assert_named(output, label, kind):
    text = verdict(output, label)
    assert text.startswith("FAILED"), text
    assert any(
        f"{kind} in leak" in line and f"{label}/planted.h:3" in line for line in text.splitlines()
    ), text
