"""BIKE's kernels for cores with a carry-less multiplier: the product, faults and the sanitisers."""

import pytest

from mupq.runners.job import numbered_seed
from support.families import family_cases, plant, run_program
from support.firmware import EXTENDED
from support.sanitised import run_sanitised

ON_X86 = ["avx2", "avx512"]
SEEDS = 5
SHALLOW_WIPE = "CT_DEFINE_STACK_WIPE(wipe_callee_stack, 512)"
full = pytest.mark.full


@pytest.mark.parametrize(
    ("platform", "label"),
    family_cases("bikel1", lambda each: each.name in EXTENDED, quick={"*/avx2"}),
)
def test_the_dense_product_at_every_size(platform, label):
    assert run_program(platform, label, "clmul_test").lines == ["OK every_size", "OK reduction"]


# The program and test that must find each fault, and the change.
FAULTS = {
    "a repeat in the next block is missed": (
        "kernel_test",
        "distinct",
        "wide/distinct.c",
        "j = first + BLOCK;",
        "j = first + BLOCK + 1;",
    ),
    "position r counts as inside": (
        "kernel_test",
        "positions",
        "wide/positions.c",
        "(p - BIKE_R)",
        "(p - BIKE_R - 1)",
    ),
    "the longest move reads a stale vector": (
        "kernel_test",
        "counters",
        "wide/counters.c",
        "i <= REACH;",
        "i < REACH;",
    ),
    "an odd size loses a limb": (
        "clmul_test",
        "every_size",
        "common/gf2x/clmul/clmul.c",
        "sum[rest] = x[rest];",
        "sum[rest] = (limb){0};",
    ),
}


@full
@pytest.mark.parametrize(("program", "test", "file", "old", "new"), FAULTS.values(), ids=FAULTS)
def test_a_rare_fault_is_found(tmp_path, program, test, file, old, new):
    plant(tmp_path, "bikel1", file, old, new)
    output = run_program("host", "bikel1/avx2", program, root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"


@full
@pytest.mark.parametrize("name", ON_X86)
@pytest.mark.parametrize("scheme", ["bikel1", "bikel3", "bikel5"])
def test_the_sanitisers_find_nothing(tmp_path, scheme, name):
    for program in ("kernel_test", "api_test"):
        output = run_sanitised(f"{scheme}/{name}", program, tmp_path)
        assert output.status == 0, output.stdout + output.stderr
    records = [(numbered_seed(number), b"") for number in range(SEEDS)]
    output = run_sanitised(f"{scheme}/{name}", "kat", tmp_path, records)
    assert output.status == 0 and output.lines.count("pk:") == SEEDS, output.stderr
    assert output.lines == run_program("host", f"{scheme}/ref", "kat", records=records).lines


@full
def test_a_read_past_the_list_is_found(tmp_path):
    plant(tmp_path, "bikel1", "wide/positions.c", "i + k < count", "i + k <= count")
    output = run_sanitised("bikel1/avx2", "kernel_test", tmp_path / "images", root=tmp_path)
    assert "AddressSanitizer" in output.stderr


@full
@pytest.mark.parametrize(("platform", "label"), family_cases("bikel", lambda e: e.name in ON_X86))
def test_no_secret_stays_on_the_stack(platform, label):
    lines = run_program(platform, label, "residue_test").lines
    assert lines == ["OK keypair", "OK encaps", "OK decaps"]


@full
def test_a_wipe_that_is_too_shallow_is_found(tmp_path):
    plant(tmp_path, "bikel1", "decaps.c", "DEFINE_CALLEE_WIPE(BIKE_KERNEL_STACK)", SHALLOW_WIPE)
    output = run_program("host", "bikel1/avx2", "residue_test", root=tmp_path)
    assert output.lines[-1] == "ERROR in decaps"
