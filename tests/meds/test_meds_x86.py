"""The MEDS kernels for AVX2 and AVX-512: their bounds, and their runs under the sanitisers."""

import pytest

from mupq.runners.job import numbered_seed
from support.families import plant, run_program
from support.meds import cases
from support.sanitised import run_sanitised

EXTENSIONS = ("avx2", "avx512")
# One set for each size of matrix.
SHAPES = ("meds13220", "meds55604", "meds21595", "meds167717", "meds55520", "meds122000")
SEEDS = 3


def distinct(each):
    return each.name in EXTENSIONS and each.scheme in SHAPES


@pytest.mark.parametrize(("platform", "label"), cases(distinct, quick={"meds13220/avx2"}))
def test_arithmetic_at_its_bounds(platform, label):
    output = run_program(platform, label, "vector_test")
    assert output.lines == ["OK reduce", "OK times", "OK longest_sums"]


@pytest.mark.full
@pytest.mark.parametrize(
    ("program", "test", "file", "old", "new"),
    [
        ("vector_test", "times", "vector.h", "splat(FRACTION)", "splat(FRACTION / 2)"),
        ("kernel_test", "invert", "eliminate.c", "missing &= zero;", ""),
        ("kernel_test", "sample_block", "bytes.c", "epi16(MEDS_Q - 1)", "epi16(MEDS_Q)"),
    ],
    ids=["a ratio is too rough", "a pivot has many donors", "q is sampled"],
)
def test_a_rare_fault_is_found(tmp_path, program, test, file, old, new):
    plant(tmp_path, "meds13220", f"x86/{file}", old, new)
    output = run_program("host", "meds13220/avx2", program, root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"


@pytest.mark.full
@pytest.mark.parametrize("name", EXTENSIONS)
@pytest.mark.parametrize(
    ("scheme", "program", "last"),
    [
        *((scheme, "kernel_test", "OK map") for scheme in SHAPES),
        ("meds13220", "verdict_test", "OK singular_keys"),
        ("meds21595-parhash", "verdict_test", "OK singular_keys"),
    ],
)
def test_the_sanitisers_find_nothing(tmp_path, scheme, name, program, last):
    output = run_sanitised(f"{scheme}/{name}", program, tmp_path)
    assert output.status == 0, output.stdout + output.stderr
    assert output.lines[-1] == last


@pytest.mark.full
def test_a_vector_that_is_read_too_far_is_found(tmp_path):
    plant(tmp_path, "meds13220", "x86/map.c", "spread(padded +", "spread(padded + 1 +")
    output = run_sanitised("meds13220/avx2", "kernel_test", tmp_path / "images", root=tmp_path)
    assert "AddressSanitizer" in output.stderr


@pytest.mark.full
@pytest.mark.parametrize("name", EXTENSIONS)
@pytest.mark.parametrize("scheme", ["meds13220", "meds21595-parhash"])
def test_sanitised_operations_agree_with_ref(tmp_path, scheme, name):
    records = [(numbered_seed(number), bytes(number)) for number in range(SEEDS)]
    output = run_sanitised(f"{scheme}/{name}", "kat", tmp_path, records)
    assert output.status == 0, output.stderr
    assert output.lines.count("pk:") == SEEDS
    assert output.lines == run_program("host", f"{scheme}/ref", "kat", records=records).lines
