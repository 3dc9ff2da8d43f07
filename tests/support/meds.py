"""Which MEDS implementations the tests take."""

import functools

from support.families import family_cases

# What `make check` covers: the smallest set of each version. A lazy 2024 signature is too slow.
QUICK_CODES = ("ref", "opt", "m4fspeed", "m4fstack", "neon")
SMALLEST = {f"meds13220/{name}" for name in (*QUICK_CODES, "avx2")}
QUICK = {*SMALLEST, "meds21595/opt", "meds21595/m4fspeed"}
ROUND_1_SETS = ["meds9923", "meds13220", "meds41711", "meds55604", "meds134180", "meds167717"]

cases = functools.partial(family_cases, "meds", quick=QUICK)
