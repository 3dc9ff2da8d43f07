"""Oil and Vinegar on x86-64 and on Armv8's crypto extensions: sanitisers, and planted faults.

test_ov.py runs the known answers and the kernels' contract on these implementations too.
"""

import pytest

from mupq.runners.job import numbered_seed
from support.families import plant, run_program
from support.firmware import EXTENDED
from support.sanitised import run_sanitised

pytestmark = pytest.mark.full

X86 = ("avx2", "avx512")
SHAPES = ("ov-Is", "ov-Ip", "ov3-Ip", "ov3-III", "ov3-V")
# Both fields, and all three variants.
VARIANTS = ("ov-Is", "ov3-Ip-pkc", "ov3-Ip-pkc-skc")
RECORDS = [(numbered_seed(number), bytes(number)) for number in range(8)]


@pytest.mark.parametrize("name", X86)
@pytest.mark.parametrize("scheme", SHAPES)
def test_kernels_stay_within_their_buffers(tmp_path, scheme, name):
    output = run_sanitised(f"{scheme}/{name}", "kernel_test", tmp_path)
    assert output.status == 0, output.stdout + output.stderr
    assert output.lines[-1] == "OK buckets"


def test_a_read_past_the_last_cell_is_found(tmp_path):
    plant(tmp_path, "ov3-Ip", "avx2/buckets.c", "*columns, cells, 1);", "*columns, cells, 0);")
    output = run_sanitised("ov3-Ip/avx2", "kernel_test", tmp_path / "image", root=tmp_path)
    assert "AddressSanitizer" in output.stderr


@pytest.mark.parametrize("name", X86)
@pytest.mark.parametrize("scheme", VARIANTS)
def test_sanitised_operations_agree_with_ref(tmp_path, scheme, name):
    output = run_sanitised(f"{scheme}/{name}", "kat", tmp_path, RECORDS)
    assert output.status == 0, output.stderr
    assert output.lines.count("pk:") == len(RECORDS)
    assert output.lines == run_program("host", f"{scheme}/ref", "kat", records=RECORDS).lines


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "kernel"),
    [
        ("avx2", "aes_stream.c", "PAGE_BLOCKS * p", "PAGE_BLOCKS * (p % 256)", "stream"),
        ("avx2", "x86/products.c", "if (whole < OV_V)", "if (0)", "rows_dot"),
        ("avx2", "avx2/solve.c", "pivot_rows[j] >> 7", "pivot_rows[j] >> 8", "solve"),
        ("avx512", "avx512/one_bucket.c", "zero, OV_CELL)", "zero, OV_CELL - 1)", "buckets"),
    ],
    ids=["the counter wraps", "the last rows are dropped", "no system is singular", "a lax check"],
)
def test_a_fault_in_a_kernel_is_found(tmp_path, name, file, old, new, kernel):
    plant(tmp_path, "ov3-Ip", file, old, new)
    output = run_program(EXTENDED[name], f"ov3-Ip/{name}", "kernel_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {kernel}"


@pytest.mark.parametrize("name", X86)
@pytest.mark.parametrize("scheme", [*VARIANTS, "ov3-V-pkc-skc"])
def test_no_secret_stays_on_the_stack(scheme, name):
    output = run_program(EXTENDED[name], f"{scheme}/{name}", "residue_test")
    assert output.lines == ["OK keypair", "OK signing"]


@pytest.mark.parametrize(("file", "test"), [("keygen.c", "keypair"), ("sign.c", "signing")])
def test_a_missing_wipe_is_found(tmp_path, file, test):
    plant(tmp_path, "ov3-Ip", file, "    wipe_callee_stack();", "")
    output = run_program(EXTENDED["avx2"], "ov3-Ip/avx2", "residue_test", root=tmp_path)
    assert output.lines[-1] == f"ERROR in {test}"
