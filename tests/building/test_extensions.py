"""Extensions: who is built with one, and what happens on a CPU that lacks it."""

import subprocess

import pytest

from mupq import cli
from mupq.runners import host
from support.firmware import EXTENDED, require_extension

# The toy scheme builds only where the compiler may use the extension.
MACROS = {
    "avx2": "__AVX2__",
    "avx512": "__GFNI__",
    "neoncrypto": "__ARM_FEATURE_AES",
    "neonsha3": "__ARM_FEATURE_SHA3",
}


def add(toys, name, condition):
    folder = toys.add(f"toy/{name}")
    (folder / "needs.c").write_text(f"#if !({condition})\n#error wrong features\n#endif\n")


@pytest.mark.parametrize(
    "name", ["avx2", "neonsha3", pytest.param("neoncrypto", marks=pytest.mark.full)]
)
def test_only_code_that_needs_an_extension_is_built_with_it(toys, name):
    platform = EXTENDED[name]
    require_extension(platform, name)
    add(toys, name, f"defined({MACROS[name]})")
    add(toys, "plain", " && ".join(f"!defined({macro})" for macro in MACROS.values()))
    output = toys.run("test", "-i", 1, "-p", platform, f"toy/{name}", "toy/plain")
    assert output.stdout.count("SUCCESSFUL") == 2, output.stdout + output.stderr


@pytest.mark.parametrize(
    ("platform", "name"), [("virt-a72", "neoncrypto"), ("virt-a76", "neonsha3")]
)
def test_a_core_without_the_extension_names_what_it_lacks(toys, platform, name):
    toys.add(f"toy/{name}")
    output = toys.run("test", "-p", platform, f"toy/{name}")
    assert output.returncode == 2
    assert ("aes, pmull, sha2" if name == "neoncrypto" else "features sha3") in output.stderr


@pytest.mark.parametrize("command", ["test", "testvectors", "bench", "ct"])
def test_a_cpu_that_lacks_a_feature_skips_and_names_it(toys, monkeypatch, capsys, command):
    require_extension("host", "avx2")
    toys.add("toy/avx2")
    listing = toys.root / "cpuinfo"
    listing.write_text(
        "flags\t\t: avx2 bmi1 bmi2 popcnt aes pclmulqdq\nflags\t\t: avx2 bmi1 bmi2 popcnt\n"
    )
    monkeypatch.setattr(host, "CPU_INFO", listing)
    status = cli.main(toys.command(command, "-p", "host", "toy/avx2")[3:])
    printed = capsys.readouterr().out
    assert status == 1
    assert "SKIPPED" in printed
    assert "this CPU lacks aes, pclmulqdq" in printed
    assert "SUCCESSFUL" not in printed


def test_an_export_says_what_it_needs_and_builds_with_it(toys, tmp_path):
    require_extension("host", "avx2")
    add(toys, "avx2", "defined(__AVX2__)")
    folder = tmp_path / "exported"
    assert toys.run("export", "toy/avx2", folder).returncode == 0
    assert "features:** aes, avx2, bmi1" in (folder / "README.md").read_text()
    subprocess.run(["make", "-s", "-C", folder, "run"], check=True, timeout=120)
