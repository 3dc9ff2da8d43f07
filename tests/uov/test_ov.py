"""Oil and Vinegar: known answers, kernels, and the promises of its headers."""

import functools
import hashlib
import re
import subprocess

import pytest

from mupq.base.errors import Failure
from support.families import cases_elsewhere, check, family_cases, plant, run_program, tuned
from support.firmware import NO_FPU, ROOT
from support.ov import MESSAGE, RETRIES, SECRET
from support.sanitised import build_sanitised

# Both fields, all three variants, both ciphers, and cells of both even and odd size.
QUICK = {"ov3-Ip/m4f", "ov-Is-pkc-skc/m4f", "ov-Is-pkc-skc/neon", "ov-Ip-pkc-aes4/ref"}
cases = functools.partial(family_cases, ("ov-", "ov3-"), quick=QUICK)


def base(each):
    return "-".join(each.scheme.split("-")[:2])


def run(platform, label, program, **options):
    """The programs hold whole keys, and some keys outgrow the board's RAM."""
    return run_program(platform, label, program, large_ram=platform == "mps2-an386", **options)


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(quick=QUICK | {"ov-Is-pkc-skc/m4fstack", "ov3-Ip-pkc-skc/avx2"})
    + cases_elsewhere("ov-Ip-pkc-skc/m4f", "ov-Ip-pkc-skc/m4fstack")
    + cases_elsewhere("ov-Is-pkc-skc/m4f", "ov3-Ip-pkc-skc/m4f", platforms=[NO_FPU]),
)
def test_known_answer(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases(tuned, quick={"ov3-Ip/m4f"}))
def test_round_trip(platform, label):
    check("test", "-i", 1, "-p", platform, label)


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: base(each) in RETRIES and "aes4" not in each.scheme)
)
def test_retries_and_sinks(platform, label):
    salt, digest = RETRIES["-".join(label.split("/")[0].split("-")[:2])]
    lines = run(platform, label, "api_test", records=[(SECRET + salt.to_bytes(16), MESSAGE)]).lines
    assert lines[::2] == ["OK sink", "OK signature"]
    assert hashlib.sha256(bytes.fromhex(lines[1])).hexdigest() == digest


@pytest.mark.parametrize(
    ("platform", "label"), cases(lambda each: tuned(each) and each.scheme.count("-") in (1, 3))
)
def test_a_key_in_pieces(platform, label):
    assert run(platform, label, "pieces_test").lines == ["OK pieces", "OK rejections"]


@pytest.mark.full
@pytest.mark.parametrize(("name", "directive"), [("m4f", "define"), ("m4fstack", "undef")])
def test_a_state_of_the_wrong_size_does_not_link(tmp_path, name, directive):
    first = '#include "check.h"'
    plant(tmp_path, "ov-Is", "tests/pieces_test.c", first, f"#{directive} OV_SMALL_STACK\n{first}")
    with pytest.raises(Failure, match=r"undefined reference to .\w+verify_init"):
        run("mps2-an386", f"ov-Is/{name}", "pieces_test", root=tmp_path)


def distinct(each):
    """Kernels depend on the shapes and the cipher alone."""
    return tuned(each) and each.scheme.removeprefix(base(each)) in ("", "-pkc-aes4")


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(
        distinct,
        quick={
            "ov3-Ip/m*",
            "ov3-Ip/neon",
            "ov-Is-pkc-aes4/m4f",
        },
    ),
)
def test_kernels_keep_their_contract(platform, label):
    output = run(platform, label, "kernel_test")
    assert output.status == 0, output.stdout
    assert output.lines[-1] == "OK buckets"


def run_sanitised(label, folder, root=None):
    image = build_sanitised(label, "kernel_test.elf", folder, root)
    return subprocess.run([image.elf], input="", capture_output=True, text=True, timeout=600)


@pytest.mark.full
@pytest.mark.parametrize("scheme", ["ov3-Ip", "ov3-III", "ov3-V"])
def test_odd_shapes_stay_within_their_buffers(scheme, tmp_path):
    output = run_sanitised(f"{scheme}/opt", tmp_path)
    assert output.returncode == 0 and "OK buckets" in output.stdout, output.stdout + output.stderr


@pytest.mark.full
def test_a_word_read_past_an_odd_cell_is_found(tmp_path):
    whole_word = "load_word(cells + i * stride + 4 * w)"
    plant(
        tmp_path, "ov3-Ip", "opt/primitives.c", "load_cell_word(cells + i * stride, w)", whole_word
    )
    output = run_sanitised("ov3-Ip/opt", tmp_path / "image", tmp_path)
    assert "global-buffer-overflow" in output.stderr


def test_a_limit_on_pivots_is_found(tmp_path):
    plant(
        tmp_path, "ov-Ip", "opt/solve.c", "(0u - taken) >> 31", "(0u - taken) >> 31 & (i < k + 8)"
    )
    output = run_program("host", "ov-Ip/opt", "kernel_test", root=tmp_path)
    assert output.lines[-1] == "ERROR in solve"


def test_the_manuals_example_compiles():
    (example,) = re.findall(
        r"```c\n(.*?)```", (ROOT / "docs/schemes/uov.md").read_text(), re.DOTALL
    )
    folders = ["common", "crypto_sign/ov3-Ip", "crypto_sign/ov", "crypto_sign/ov/opt"]
    command = ["cc", "-fsyntax-only", "-Wall", "-Werror", *(f"-I{each}" for each in folders)]
    subprocess.run([*command, "-xc", "-"], input=example, text=True, cwd=ROOT, check=True)
