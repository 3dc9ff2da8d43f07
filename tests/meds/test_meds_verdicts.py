"""Crafted MEDS signatures and keys get the specification's verdict."""

import pytest

from support.families import plant, run_program
from support.meds import cases


def affordable(each):
    """Both versions in every implementation, and both primes."""
    return each.scheme in ("meds13220", "meds21595") or each.label == "meds167717/opt"


@pytest.mark.parametrize(("platform", "label"), cases(affordable, quick={"meds13220/opt"}))
def test_verdicts(platform, label):
    output = run_program(platform, label, "verdict_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK singular_keys"


@pytest.mark.full
@pytest.mark.parametrize(
    ("test", "file", "old", "new"),
    [
        ("non_canonical", "packer.c", "fq_canonical(value - MEDS_Q)", "(value * (value < MEDS_Q))"),
        (
            "singular_responses",
            "round1/steps.c",
            "is_invertible(&w->c[0], MEDS_M, PUBLIC, &w->linear) && ",
            "",
        ),
    ],
    ids=["q + x is read as 0", "a singular response is used"],
)
def test_a_wrong_verdict_is_found(tmp_path, test, file, old, new):
    plant(tmp_path, "meds13220", file, old, new)
    output = run_program("host", "meds13220/opt", "verdict_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"
