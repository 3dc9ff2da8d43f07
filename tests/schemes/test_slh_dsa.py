"""SLH-DSA: known answers, an outsider's signatures, pieces, kernels, and planted faults."""

import tomllib

import pytest

from mupq.targets.cost import cost_of
from support.families import check, family_cases, plant, run_program, tuned
from support.firmware import ROOT

ORACLE = tomllib.loads((ROOT / "tests/support/slh_dsa.toml").read_text())
QUICK = "slh-dsa-sha2-128f/opt"
PASSED = {
    "kernel_test": ["OK chains", "OK pairs", "OK lists"],
    "pieces_test": ["OK signing", "OK signing_order", "OK verification", "OK whole_root"],
}


def cases(wanted, quick=(QUICK,)):
    return family_cases("slh-dsa", wanted, quick)


def fast(each):
    """A set that ends in s has the kernels of its twin that ends in f, but signs slowly."""
    return each.scheme.endswith("f")


def expected_lines(scheme, program):
    if program != "api_test":
        return PASSED[program]
    pairs = [(digest, f"OK {name}") for name, digest in ORACLE[scheme].items()]
    return [line for pair in pairs for line in pair] + ["OK refusals"]


def passes(platform, label, program, root=None):
    lines = run_program(platform, label, program, root).lines
    return lines == expected_lines(label.partition("/")[0], program)


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(lambda each: "host" in each.cores or cost_of(each) <= 25_000, ["slh-dsa-shake-128f/opt"]),
)
def test_known_answers(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases(lambda each: each.scheme in ORACLE))
def test_contexts_and_prehashing_match_the_oracle(platform, label):
    assert passes(platform, label, "api_test")


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: tuned(each) and each.scheme in ORACLE)
)
def test_pieces(platform, label):
    assert passes(platform, label, "pieces_test")


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(lambda each: tuned(each) and fast(each), []),
)
def test_kernels(platform, label):
    assert passes(platform, label, "kernel_test")


@pytest.mark.full
@pytest.mark.parametrize(
    ("program", "file", "old", "new", "complaint"),
    [
        ("kernel_test", "address.h", " | at->index >> 16", "", "ERROR in pairs"),
        ("pieces_test", "sign.c", "again[i] ^ state->r[i]", "again[i] & 0", "ERROR in signing"),
        ("pieces_test", "verify.c", "s->pk), SLH_N)", "s->pk), SLH_N - 1)", "ERROR in whole_root"),
        ("api_test", "sign.c", "rnd : SLH_SK_PK(sk)", "rnd : sk", "OK refusals"),
    ],
    ids=["a tall index is cut", "passes may differ", "part of the root", "another opt_rand"],
)
def test_a_planted_fault_is_found(tmp_path, program, file, old, new, complaint):
    """The last fault gives valid signatures, so only the oracle's digests show it."""
    scheme = QUICK.partition("/")[0]
    plant(tmp_path, scheme, file, old, new)
    lines = run_program("host", QUICK, program, tmp_path).lines
    assert lines != expected_lines(scheme, program)
    assert lines[-1].startswith(complaint)
