"""Bochs as a stand-in for a CPU with AVX-512: what it computes, and what it guards."""

import os
import re
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from mupq import ROOT, cli
from mupq.base.errors import Failure
from mupq.runners.bochs import errata, machine
from mupq.targets.record import read_records
from support.firmware import require_extension
from support.sanitised import STATIC_SANITISERS
from support.toys import after_signing, verdict

AFFINE = {
    *("gf2p8affine_epi64_epi8", "gf2p8affineinv_epi64_epi8", "256-bit gf2p8affine_epi64_epi8"),
    *("128-bit gf2p8affine_epi64_epi8", "128-bit gf2p8affineinv_epi64_epi8"),
}
MASKED = ("gf2p8affine_epi64_epi8", "gf2p8affineinv_epi64_epi8", "multishift_epi64_epi8")
PACKING = ("maskz_expand", "maskz_compress", "mask_compress", "mask_compressstoreu")
BEYOND_MENDING = {
    *(f"{mask}_{name}" for mask in ("mask", "maskz") for name in MASKED),
    *(f"{name}_epi{bits}" for name in PACKING for bits in (8, 16)),
    *("mask_set1_epi8", "srav_epi64"),
}


@pytest.fixture
def bochs():
    require_extension("bochs", "avx512")


def compile_static(source, folder):
    flags = read_records("extensions")["avx512"].words("FLAGS")
    command = ["cc", "-O1", "-Wall", "-Wextra", "-Werror", "-static", *flags]
    subprocess.run([*command, source, "-o", folder / "program"], check=True)
    return (folder / "program").read_bytes()


def wrong_in(printed):
    verdicts = [line.split(" ", 1) for line in printed.splitlines()]
    assert verdicts[-1] == ["ok", "i64gather_epi64"]
    return {name for word, name in verdicts if word != "ok"}


@pytest.mark.full
def test_its_only_wrong_instructions_are_the_known_ones(bochs, tmp_path, monkeypatch):
    def wrong_in_bochs(program):
        reply = machine.Machine(ROOT / "build/plugin", tmp_path).run(program, [], {}, 600)
        return wrong_in(reply.stdout.decode())

    program = compile_static(Path(__file__).with_name("instructions.c"), tmp_path)
    assert wrong_in_bochs(program) == AFFINE | BEYOND_MENDING
    monkeypatch.setattr(errata, "_REFUSED", re.compile("nothing"))
    assert wrong_in_bochs(errata.corrected.__wrapped__(program)) == BEYOND_MENDING


@pytest.mark.full
def test_a_real_cpu_agrees_with_every_definition(tmp_path):
    require_extension("host", "avx512")
    compile_static(Path(__file__).with_name("instructions.c"), tmp_path)
    assert wrong_in(subprocess.check_output([tmp_path / "program"], text=True)) == set()


@pytest.mark.parametrize(
    ("instruction", "refused"),
    [
        ("vgf2p8affineqb $0, %zmm0, %zmm1, %zmm2{%k1}{z}", True),
        ("vgf2p8affineinvqb $0, (%rax){1to8}, %zmm1, %zmm2{%k1}", True),
        ("vpmultishiftqb %zmm0, %zmm1, %zmm2{%k1}", True),
        ("vpmultishiftqb %zmm0, %zmm1, %zmm2", False),
        ("vpcompressw %zmm0, (%rax){%k1}", True),
        ("vpcompressd %zmm0, (%rax){%k1}", False),
        ("vpexpandb %zmm0, %zmm1{%k1}{z}", True),
        ("vpsravq %zmm0, %zmm1, %zmm2", True),
        ("vpbroadcastb %r8d, %zmm1{%k1}", True),
        ("vpbroadcastb %eax, %zmm1", False),
    ],
)
def test_a_program_with_an_instruction_beyond_mending_is_refused(
    bochs, tmp_path, instruction, refused
):
    subprocess.run(["as", "-o", tmp_path / "f.o"], input=f"f: {instruction}\n", text=True)
    program = (tmp_path / "f.o").read_bytes()
    if refused:
        with pytest.raises(Failure, match=f"`{instruction.split()[0]} .*wrongly, and f uses it"):
            errata.corrected(program)
    else:
        assert errata.corrected(program) == program


@pytest.mark.full
def test_avx512_runs_on_any_x86_machine(bochs, toys):
    """The product is the example of FIPS 197, section 4.2, and the matrix is the identity."""
    statements = """
        volatile char left = 0x57;
        __m512i x = _mm512_gf2p8mul_epi8(_mm512_set1_epi8(left), _mm512_set1_epi8(-125));
        x = _mm512_gf2p8affine_epi64_epi8(x, _mm512_set1_epi64(0x0102040810204080), 0);
        if (_mm512_cmpneq_epi8_mask(x, _mm512_set1_epi8((char)PRODUCT))) { return 1; }
    """.replace("\n", "")
    for name, product in (("right", 0xC1), ("wrong", 0x3E)):
        header = f"#include <immintrin.h>\n#define PRODUCT {product}\n"
        toys.add(f"{name}/avx512", header + after_signing(statements))
    output = toys.run("test", "-i", 1, "-p", "bochs", "right/avx512", "wrong/avx512")
    assert verdict(output, "right/avx512").startswith("SUCCESSFUL on bochs")
    assert verdict(output, "wrong/avx512").startswith("FAILED on bochs")


def test_a_missing_bochs_is_a_skip_that_says_so(bochs, toys, monkeypatch, capsys):
    monkeypatch.setattr(machine, "EMULATOR", "no-such-bochs")
    monkeypatch.setattr(machine, "why_unavailable", machine.why_unavailable.__wrapped__)
    assert cli.main(toys.command("test", "-p", "bochs", "toy/good")[3:]) == 1
    assert re.search("SKIPPED on bochs.*Bochs is missing: install", capsys.readouterr().out)


LOAD = "sink = _mm512_reduce_or_epi32(_mm512_loadu_si512({}));"
MISTAKES = {
    "none": (LOAD.format("kept + one - 1"), "SUCCESSFUL"),
    "static": (LOAD.format("kept + one"), "invalid load"),
    "stack": (LOAD.format("pk + one - 1"), "invalid load"),
    "copy": ("memcpy(kept, sm, sizeof kept + one);", "invalid store"),
    "overflow": ("sink = 0x7FFFFFFF + one;", "SIGILL"),
}


@pytest.mark.full
def test_the_sanitisers_find_planted_mistakes(bochs, toys):
    header = "#include <immintrin.h>\nunsigned char kept[64];\nvolatile int sink, one = 1;\n"
    for name, (statement, _) in MISTAKES.items():
        toys.add(f"{name}/avx512", header + after_signing(statement))
    toys.build_dir = toys.folder / "build"
    with mock.patch.dict(os.environ, EXTRA_CFLAGS=STATIC_SANITISERS):
        output = toys.run("test", "-i", 1, "-p", "bochs", *(f"{name}/avx512" for name in MISTAKES))
    for name, (_, expected) in MISTAKES.items():
        assert expected in verdict(output, f"{name}/avx512")
