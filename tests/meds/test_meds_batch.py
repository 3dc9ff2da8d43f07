"""The kernels that run eight MEDS rounds at once."""

import pytest

from support.families import plant, run_program
from support.meds import cases

LABEL = "meds21595/neonbatch"


def batched(each):
    """A -parhash set has its twin's kernels."""
    return each.name == "neonbatch" and not each.scheme.endswith("-parhash")


@pytest.mark.parametrize(("platform", "label"), cases(batched, quick={LABEL}))
def test_batched_kernels_keep_their_contract(platform, label):
    output = run_program(platform, label, "batch_test")
    assert output.lines == ["OK sums", "OK batch_invert", "OK batch_solve"]


@pytest.mark.full
@pytest.mark.parametrize(
    ("kernel", "file", "old", "new"),
    [
        ("batch_invert", "eliminate.c", "missing = vandq_u16(missing, zero);", ""),
        ("batch_solve", "batch.c", "vandq_u16(has_n, has_line)", "vorrq_u16(has_n, has_line)"),
    ],
    ids=["a pivot has many donors", "a failed lane passes"],
)
def test_a_fault_in_a_lane_is_found(tmp_path, kernel, file, old, new):
    plant(tmp_path, "meds21595", f"neonbatch/{file}", old, new)
    output = run_program("virt-a72", LABEL, "batch_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {kernel}"
