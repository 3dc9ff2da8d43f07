"""The RAM and code that the Cortex-M4 implementations promise."""

import pytest

from support.headlines import HEADLINES, PROMISED_KIB, assert_promised_memory, bench


@pytest.mark.parametrize(
    "label",
    [
        pytest.param(label, marks=[] if label.startswith("meds13220/") else [pytest.mark.full])
        for label in PROMISED_KIB
        if label not in HEADLINES  # The performance gate checks those on its own runs.
    ],
)
def test_memory(tmp_path, label):
    assert_promised_memory(label, bench(tmp_path, "mps2-an386", label))
