"""benchmarks.py from end to end, on toy schemes whose costs are planted."""

import json
import os
import subprocess

import pytest

from mupq import results
from mupq.base.errors import Failure
from mupq.runners.job import numbered_seed
from mupq.targets.sizes import archive_sizes
from support.toys import ENDLESS_LOOP, after_signing, verdict


def bench(toys, *arguments):
    """The figures by platform, implementation and operation."""
    path = toys.folder / "figures.json"
    output = toys.run("bench", "--json", path, *arguments)
    assert output.returncode == 0, output.stdout + output.stderr
    rows = json.loads(path.read_text())
    return {(row["platform"], row["implementation"], row["operation"]): row for row in rows}, output


def test_figures_are_repeatable_shown_and_kept(toys):
    arguments = ("toy", "-p", "mps2-an386", "-p", "virt-a72", "-i", "3")
    figures, output = bench(toys, *arguments)
    assert list(figures) == [
        (platform, "good", operation)
        for platform in ("mps2-an386", "virt-a72")
        for operation in ("keypair", "sign", "verify")
    ]
    for row in figures.values():
        assert [each["seed"] for each in row["samples"]] == [
            numbered_seed(number).hex() for number in range(3)
        ]
        assert row["instructions"] == sorted(each["instructions"] for each in row["samples"])[1]
        assert f" {row['instructions']:,} " in output.stdout
        assert 0.5 < row["hashing_share"] < 1
        assert not row["large_ram"]
        assert "gcc" in row["compiler"] and "-O3" in row["flags"] and "QEMU" in row["emulator"]
    kept = [row for path in toys.stored() for row in json.loads(path.read_text())]
    assert kept == list(figures.values())

    again, output = bench(toys, *arguments, "--rerun")
    assert "not run again" not in output.stdout
    assert [row["samples"] for row in again.values()] == [row["samples"] for row in kept]
    assert len(toys.stored()) == 4
    loaded, problems = results.load([toys.results])
    assert (len(loaded), len(results.latest(loaded)), problems) == (12, 6, [])
    assert {row["primitive"] for row in kept} == {"crypto_sign"}


def test_planted_costs_show_in_the_right_figures(toys):
    plants = {
        "slow": r'__asm__ volatile(".rept 50\n nop\n .endr");',
        "slower": r'__asm__ volatile(".rept 60\n nop\n .endr");',
        "deep": "volatile char frame[20000]; frame[0] = 1; (void)frame[0];",
        "static": "static volatile char table[3000]; table[0] = 1; (void)table[0];",
        "heap": "void *volatile block = __builtin_malloc(5000); __builtin_free(block);",
    }
    for name, statements in plants.items():
        toys.add(f"toy/{name}", after_signing(statements))
    figures, _ = bench(toys, "toy")

    def excess(name, field, operation="sign", over="good"):
        planted, plain = (figures["mps2-an386", each, operation][field] for each in (name, over))
        return planted - plain

    assert excess("slower", "instructions", over="slow") == 10
    assert excess("slower", "instructions", "verify") == 0
    assert excess("slower", "code_bytes", over="slow") == 20
    assert 19000 < excess("deep", "stack_bytes") < 21000
    assert excess("deep", "stack_bytes", "verify") == 0
    assert excess("static", "static_bytes") == 3000
    assert excess("heap", "heap_bytes") >= 5000


@pytest.mark.parametrize(
    ("field", "statements"),
    [
        ("stack_bytes", "volatile char big[900000]; big[0] = 1; (void)big[0];"),
        ("static_bytes", "static volatile char big[900000]; big[0] = 1; (void)big[0];"),
        ("heap_bytes", "void *volatile big = __builtin_malloc(900000); __builtin_free(big);"),
    ],
)
@pytest.mark.full
def test_what_outgrows_the_ram_is_measured_in_the_large_ram(field, statements, toys):
    toys.add("toy/good", after_signing(statements))
    figures, output = bench(toys, "toy")
    row = figures["mps2-an386", "good", "sign"]
    assert (row["large_ram"], row["stack_bank"]) == (True, "large")
    assert row[field] >= 900000
    assert "good*" in output.stdout


def test_the_host_counts_no_instructions_and_takes_build_options(toys):
    toys.add("toy/ref")
    figures, _ = bench(
        toys,
        "toy/ref",
        "-p",
        "host",
        "-o",
        "size",
        "-l",
        "--nostack",
        "--nohashing",
        "--rounds",
        "5",
    )
    row = figures["host", "ref", "sign"]
    assert (row["instructions"], row["instructions_source"], row["emulator"]) == (None, None, None)
    assert row["code_bytes"] > 0
    assert {"-Os", "-flto"} <= {flag.partition("=")[0] for flag in row["flags"].split()}


def test_a_failure_stores_nothing_and_spares_an_earlier_file(toys):
    toys.add("toy/good", ENDLESS_LOOP)
    earlier = toys.folder / "figures.json"
    earlier.write_text("earlier")
    output = toys.run("bench", "toy", "--timeout", "0.5", "--json", earlier)
    assert output.returncode == 1
    assert "timed out" in verdict(output, "toy/good")
    assert toys.stored() == []
    assert earlier.read_text() == "earlier"


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "figures.json"
    path.write_text("earlier")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(Failure, match="No space left"):
        results.write_json([], path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_sizes_agree_with_binutils(tmp_path):
    sources = {
        "a_name_too_long_for_a_member_header": "const char r[77] = {1}; char d[5] = {1};",
        "b": "char z[301]; int f(int i) { return z[i]; }",
    }
    for name, source in sources.items():
        compile_it = ["arm-none-eabi-gcc", "-xc", "-c", "-", "-o", f"{name}.o"]
        subprocess.run(compile_it, input=source.encode(), cwd=tmp_path, check=True)
        subprocess.run(["arm-none-eabi-ar", "rcs", "lib.a", f"{name}.o"], cwd=tmp_path, check=True)
    listing = subprocess.check_output(["arm-none-eabi-size", "-t", tmp_path / "lib.a"], text=True)
    text, data, bss = map(int, listing.splitlines()[-1].split()[:3])
    sizes = archive_sizes(tmp_path / "lib.a")
    assert (sizes.code_bytes, sizes.static_bytes) == (text, data + bss)
    assert sizes.bss_bytes == bss
