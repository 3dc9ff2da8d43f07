"""The interfaces for firmware: messages in pieces, expanded keys and the unified verifier."""

import hashlib
import re
import subprocess

import pytest

from support.families import plant, run_program, tuned
from support.firmware import NO_FPU, ROOT, run_firmware
from support.meds import ROUND_1_SETS, cases

SEED = bytes(range(48))
ONE_MIB = hashlib.shake_128(b"firmware image").digest(1 << 20)
KIB = 1024


def small(each):
    return tuned(each) and each.scheme in ("meds13220", "meds21595", "meds21595-parhash")


@pytest.mark.parametrize(("platform", "label"), cases(small))
def test_a_large_message_in_pieces(platform, label):
    output = run_program(platform, label, "pieces_test", records=[(SEED, ONE_MIB)])
    assert output.lines == ["OK signing", "OK verification"]


def test_a_state_that_signs_twice_is_found(tmp_path):
    wipe = "    meds_sign_abandon(state);\n    *siglen"
    plant(tmp_path, "meds13220", "sign.c", wipe, "    *siglen")
    output = run_program("host", "meds13220/opt", "pieces_test", tmp_path, records=[(SEED, b"m")])
    assert output.lines[-1] == "ERROR in signing"


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: small(each) and each.name != "m4fstack")
)
@pytest.mark.full
def test_expanded_keys_work_from_read_only_memory(platform, label):
    first = run_program(platform, label, "expanded_test", records=None)
    assert first.lines[-2:] == ["OK expanded", "OK foreign_keys"]

    # The message starts 72 bytes into the job, so 8 more align the keys to 16.
    stored = bytes(8) + bytes.fromhex(first.lines[0])
    second = run_program(platform, label, "expanded_test", records=[(SEED, stored)])
    assert second.lines[-1] == "OK expanded"
    if label == "meds21595/m4fspeed":
        assert second.lines[0:4:2] == ["sign stack usage:", "verify stack usage:"]
        assert max(map(int, second.lines[1:4:2])) <= 12 * KIB


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: small(each) and each.name != "m4fstack")
)
def test_a_sink_gets_the_bytes_of_an_expanded_key(platform, label):
    output = run_program(platform, label, "sink_test", records=None)
    assert output.lines == ["OK same_bytes", "OK failing_sink"]


@pytest.mark.full
def test_a_write_after_a_failed_one_is_found(tmp_path):
    plant(tmp_path, "meds13220", "expanded.c", "i < MEDS_S && !failed", "i < MEDS_S")
    output = run_program("host", "meds13220/opt", "sink_test", tmp_path, records=None)
    assert output.lines[-1] == "ERROR in failing_sink"


@pytest.mark.parametrize(
    "sets",
    [["meds13220"], pytest.param(ROUND_1_SETS, marks=pytest.mark.full)],
    ids=["one set", "six sets"],
)
@pytest.mark.parametrize(
    ("platform", "name"), [("mps2-an386", "m4fspeed"), (NO_FPU, "m4fspeed"), ("virt-a72", "neon")]
)
@pytest.mark.full
def test_unified_verifier(platform, name, sets):
    mask = sum(1 << ROUND_1_SETS.index(each) for each in sets)
    image = f"crypto_sign/meds-unified/{name}/unified_test.elf"
    output = run_firmware(platform, image, iterations=mask, timeout=1800)
    assert output.lines == [f"OK {each}" for each in sets]


def test_the_manuals_examples_compile():
    examples = re.findall(
        r"```c\n(.*?)```", (ROOT / "docs/schemes/meds-api.md").read_text(), re.DOTALL
    )
    folders = ["common", "crypto_sign/meds21595", "crypto_sign/meds", "crypto_sign/meds/opt"]
    command = ["cc", "-fsyntax-only", "-Wall", "-Werror", *(f"-I{each}" for each in folders)]
    assert len(examples) == 4
    for example in examples:
        subprocess.run([*command, "-xc", "-"], input=example, text=True, cwd=ROOT, check=True)
