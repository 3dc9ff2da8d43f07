"""The RAM and code that the Cortex-M4 implementations promise."""

import json

import pytest
from meds import pqcortex

full = pytest.mark.full


@pytest.mark.parametrize(
    ("label", "sign_kib", "verify_kib"),
    [
        ("meds13220/m4fspeed", 16, 24),
        ("meds13220/m4fstack", 8, 8),
        ("meds21595/m4fspeed", 48, 80),
        pytest.param("meds21595/m4fstack", 16, 16, marks=full),
        pytest.param("meds55604/m4fspeed", 40, 64, marks=full),
        pytest.param("meds55520/m4fspeed", 112, 192, marks=full),
        pytest.param("meds55520/m4fstack", 28, 28, marks=full),
        pytest.param("meds122000/m4fspeed", 224, 400, marks=full),
        pytest.param("meds122000/m4fstack", 44, 44, marks=full),
    ],
)
def test_memory(tmp_path, label, sign_kib, verify_kib):
    output = pqcortex("bench", "--results-dir", tmp_path, "--json", tmp_path / "out", label)
    assert output.returncode == 0, output.stdout
    limits = {"keypair": sign_kib, "sign": sign_kib, "verify": verify_kib}
    results = json.loads((tmp_path / "out").read_text())
    assert [each["operation"] for each in results] == list(limits)
    for each in results:
        assert each["stack_bytes"] <= limits[each["operation"]] * 1024
        assert each["code_bytes"] <= 32 * 1024
        assert (each["static_bytes"], each["heap_bytes"], each["large_ram"]) == (0, 0, False)
