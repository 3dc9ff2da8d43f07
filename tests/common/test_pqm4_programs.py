"""pqm4's aestest and keccaktest, on the common code of each extension."""

import pytest

from support.common_code import EXTENSIONS, platform_of
from support.firmware import run_firmware


@pytest.mark.full
@pytest.mark.parametrize("program", ["aestest", "keccaktest"])
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_the_known_answers_hold(extension, program):
    result = run_firmware(platform_of(extension), f"{extension}/{program}.elf", records=None)
    assert result.status == 0
    assert "OK" in result.lines
