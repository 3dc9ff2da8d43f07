"""Clang, -O2, and an AArch64 machine as the host."""

import json
import shutil
import subprocess
import sys

import pytest
from elftools.elf.elffile import ELFFile

from mupq import ROOT
from support.firmware import EMULATED, run_firmware


def make(*arguments):
    command = ["make", "-s", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=1800)


def test_clang_builds_apart_and_is_recorded(toys):
    file = toys.folder / "out.json"
    output = toys.run("bench", "--compiler", "clang", "-o", "O2", "--json", file, "toy/good")
    assert output.returncode == 0, output.stdout + output.stderr
    record = json.loads(file.read_text())[0]
    assert "clang" in record["compiler"]
    assert "-O2" in record["flags"].split()
    image = next((toys.build_dir / "mps2-an386-O2-clang").rglob("toy/good/speed.elf"))
    with image.open("rb") as elf:
        assert b"clang" in ELFFile(elf).get_section_by_name(".comment").data()


@pytest.mark.parametrize(
    ("variables", "reason"),
    [(["TOOLCHAIN=icc"], "unknown TOOLCHAIN"), (["TOOLCHAIN=clang", "LTO=1"], "GCC alone")],
)
def test_make_refuses_what_it_cannot_build(variables, reason):
    output = make(*variables, "describe")
    assert output.returncode != 0
    assert reason in output.stderr


@pytest.mark.parametrize(
    ("compiler", "cores"),
    [("aarch64-linux-gnu-gcc", "cortex-a76 host"), ("arm-none-eabi-gcc", "cortex-a76")],
)
def test_only_an_aarch64_host_takes_neon(compiler, cores):
    lines = make("PLATFORM=host", f"CC={compiler}", "describe").stdout.splitlines()
    assert any(f"\tmeds21595\tneon\taarch64 armv8-sha3 {cores}\t" in line for line in lines)


@pytest.mark.full
def test_neon_runs_as_a_position_independent_linux_program(tmp_path):
    if not shutil.which("qemu-aarch64"):
        pytest.skip("needs Debian's qemu-user and libc6-dev-arm64-cross")
    image = tmp_path / "host-speed/crypto_sign/meds21595-parhash/neon/kat.elf"
    tools = ["CC=aarch64-linux-gnu-gcc", "AR=aarch64-linux-gnu-ar"]
    built = make("PLATFORM=host", f"BUILD_ROOT={tmp_path}", *tools, image)
    assert built.returncode == 0, built.stderr
    with image.open("rb") as file:
        elf = ELFFile(file)
        assert elf["e_type"] == "ET_DYN"
        assert not list(elf.get_section_by_name(".dynamic").iter_tags("DT_TEXTREL"))
    reference = tmp_path / "native/host-speed/crypto_sign/meds21595-parhash/opt/kat.elf"
    assert make("PLATFORM=host", f"BUILD_ROOT={tmp_path}/native", reference).returncode == 0
    emulated = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", image]
    answers = subprocess.check_output(emulated, timeout=900)
    assert b"sm:" in answers
    assert answers == subprocess.check_output([reference], timeout=900)


@pytest.mark.full
@pytest.mark.parametrize(
    ("platform", "opt", "names"),
    [
        ("host", "speed", "meds13220/ref meds21595/opt"),
        ("mps2-an386", "speed", "meds13220/m4fspeed meds21595/m4fspeed meds21595/m4fstack"),
        ("mps2-an386", "size", "meds21595/m4fspeed"),
        ("virt-a72", "speed", "meds13220/neon meds21595/neonbatch meds21595-parhash/neon"),
        ("virt-a72", "O2", "meds21595/neon"),
    ],
)
def test_clang_gives_the_known_answers(platform, opt, names):
    command = [sys.executable, "-m", "mupq", "testvectors", "--compiler", "clang"]
    command += ["-p", platform, "-o", opt, *names.split()]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3600)
    assert output.returncode == 0, output.stdout + output.stderr
    assert output.stdout.count("SUCCESSFUL") == len(names.split())


@pytest.mark.full
@pytest.mark.parametrize("platform", EMULATED)
@pytest.mark.parametrize("program", ["sha3", "symmetric"])
def test_clang_gives_the_common_code_the_same_answers(platform, program):
    by_gcc, by_clang = (
        run_firmware(platform, f"tests/{program}.elf", records=None, timeout=300, compiler=compiler)
        for compiler in ("gcc", "clang")
    )
    assert by_clang.status == 0, by_clang.stdout
    assert by_clang.lines == by_gcc.lines
