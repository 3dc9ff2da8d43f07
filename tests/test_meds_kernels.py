"""Each backend against its contract, on its own core."""

import pytest
from families import plant, run_program, tuned
from meds import cases


def distinct(each):
    """A -parhash set has its twin's kernels."""
    return tuned(each) and not each.scheme.endswith("-parhash")


@pytest.mark.parametrize(
    ("platform", "label"), cases(distinct, quick={"meds21595/*", "meds13220/*", "meds167717/*"})
)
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
