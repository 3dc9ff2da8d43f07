"""Oil and Vinegar's m4fstack: it beats every Cortex-M4 baseline, and its kernels are checked."""

import json
import tomllib

import pytest

from support.families import check, plant, run_program
from support.firmware import ROOT

pytestmark = pytest.mark.full

OPERATIONS = ("keypair", "sign", "verify")
BASELINES = {
    scheme: figures
    for baseline in tomllib.loads((ROOT / "crypto_sign/ov/baselines.toml").read_text())["baselines"]
    if baseline["core"] == "cortex-m4"
    for scheme, figures in baseline["sets"].items()
}


@pytest.mark.parametrize("scheme", BASELINES)
def test_no_baseline_wins_a_figure(scheme, tmp_path):
    path = tmp_path / "figures.json"
    check("bench", "-i", 3, "--results-dir", tmp_path, "--json", path, f"{scheme}/m4fstack")
    records = {each["operation"]: each for each in json.loads(path.read_text())}
    theirs = BASELINES[scheme]
    for operation, cycles, stack in zip(OPERATIONS, theirs["cycles"], theirs["stack"], strict=True):
        ours = records[operation]
        assert ours["cycles"] < cycles, operation
        assert ours["stack_bytes"] < stack, operation
        assert ours["static_bytes"] == ours["bss_bytes"] == ours["heap_bytes"] == 0, operation


@pytest.mark.parametrize(
    ("file", "old", "new", "kernel"),
    [
        ("add_by_nibbles.S", "ldrb.w \\word, [cells, #\\offset]", "mov.w \\word, #0", "buckets"),
        ("equations.h", "size_t j = OV_M; j-- > 0;", "size_t j = 0; j < OV_M; j++", "solve"),
    ],
    ids=["a cell's last byte is dropped", "columns overwrite one another"],
)
def test_a_fault_in_a_kernel_is_found(tmp_path, file, old, new, kernel):
    plant(tmp_path, "ov3-Ip", f"m4stack/{file}", old, new)
    output = run_program("mps2-an386", "ov3-Ip/m4fstack", "kernel_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {kernel}"
