"""Each backend against its contract, on its own core."""

import pytest

from support.families import cases_elsewhere, plant, run_program, tuned
from support.firmware import NO_FPU
from support.meds import QUICK_CODES, SMALLEST, cases

MANY_ITERATIONS = 10
NARROW_SUM = "return (fq)fq_reduce(sum % (1 << 28))"
QUICK = {
    *SMALLEST,
    *(f"meds21595/{name}" for name in QUICK_CODES),
    "meds167717/m4fspeed",
    "meds21595/avx2",
}


def distinct(each):
    """A -parhash set has its twin's kernels."""
    return tuned(each) and not each.scheme.endswith("-parhash")


@pytest.mark.parametrize(("platform", "label"), cases(distinct, quick=QUICK))
def test_kernels_keep_their_contract(platform, label):
    output = run_program(platform, label, "kernel_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK map"


@pytest.mark.parametrize(
    ("kernel", "file", "old", "new"),
    [
        ("sample_block", "opt/sample.c", "0x8000 - MEDS_Q", "0x7FFF - MEDS_Q"),
        (
            "pack_groups",
            "opt/pack.c",
            "fq_canonical(buffer[i])",
            "(fq_canonical(buffer[i] - 1) + 1)",
        ),
        ("invert", "opt/eliminate.c", "(0u - entry) >> 31", "(0u - entry) >> 31 & (i < k + 8)"),
    ],
    ids=["q is sampled", "0 is packed as q", "a far pivot is missed"],
)
def test_a_rare_fault_is_found(tmp_path, kernel, file, old, new):
    plant(tmp_path, "meds21595", file, old, new)
    output = run_program("host", "meds21595/opt", "kernel_test", root=tmp_path)
    assert output.status != 0
    assert output.lines[-1] == f"ERROR in {kernel}"


@pytest.mark.full
@pytest.mark.parametrize(
    ("platform", "label"),
    cases(lambda each: "host" not in each.cores and each.scheme in ("meds13220", "meds21595")),
)
def test_assembly_on_thousands_of_inputs(platform, label):
    output = run_program(platform, label, "kernel_test", iterations=MANY_ITERATIONS)
    assert output.status == 0, output.stdout
    assert output.lines.count("OK map") == MANY_ITERATIONS


def has_primitives(each):
    return distinct(each) and each.name in ("opt", "m4fspeed", "m4fstack")


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(has_primitives, quick={"meds21595/m4fspeed"})
    + cases_elsewhere("meds122000/m4fspeed", platforms=[NO_FPU]),
)
def test_primitives_at_their_bounds(platform, label):
    iterations = 1 if label == "meds21595/m4fspeed" else MANY_ITERATIONS
    output = run_program(platform, label, "primitives_test", iterations=iterations)
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK dots"


@pytest.mark.full
def test_an_accumulator_that_is_a_bit_short_is_found(tmp_path):
    """26 terms of (q - 1)^2 need 29 bits and a sign. Random ones stay far below."""
    plant(tmp_path, "meds21595", "opt/primitives.c", "return (fq)fq_reduce(sum)", NARROW_SUM)
    output = run_program("host", "meds21595/opt", "primitives_test", root=tmp_path)
    assert output.lines[-1] == "ERROR in products"


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(lambda each: distinct(each) and each.name == "m4fstack", quick={"meds21595/m4fstack"})
    + cases_elsewhere("meds122000/m4fstack", platforms=[NO_FPU]),
)
def test_fractions_at_their_bounds(platform, label):
    output = run_program(platform, label, "fractions_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK longest_sums"


@pytest.mark.full
def test_a_sum_of_one_fraction_too_many_is_found(tmp_path):
    plant(tmp_path, "meds13220", "lazy/fractions.h", "FRACTION_TERMS 14", "FRACTION_TERMS 15")
    output = run_program("mps2-an386", "meds13220/m4fstack", "fractions_test", root=tmp_path)
    assert output.lines[-1] == "ERROR in longest_sums"
