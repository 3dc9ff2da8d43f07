"""`pqcortex ct` on x86-64's wide code, proved on planted leaks: Valgrind, and traces in Bochs."""

import pytest

from mupq import cli
from mupq.runners import host
from support.firmware import require_extension
from support.leaks import BRANCH, DECLASSIFIED, INDEX, PLANTED, assert_named
from support.toys import verdict

KEY_WORDS = "_mm256_loadu_si256((const void *)key)"
INDICES = f"_mm256_and_si256({KEY_WORDS}, _mm256_set1_epi32(255))"
GATHER = f"sink = _mm256_cvtsi256_si32(_mm256_i32gather_epi32((const int *)table, {INDICES}, 4));"
VECTOR_TEST = f"if (_mm256_movemask_epi8({KEY_WORDS}) & 1) {{ sink = 1; }}"
SHUFFLE = f"sink = _mm256_cvtsi256_si32(_mm256_shuffle_epi8({KEY_WORDS}, {KEY_WORDS}));"
MASKED_LOAD = "sink = _mm512_reduce_or_epi32(_mm512_maskz_loadu_epi32(key[0], (void *)table));"
MASKED_STORE = "_mm512_mask_storeu_epi8((void *)table, key[0], _mm512_set1_epi8((char)sink));"
BLEND = f"sink = _mm256_cvtsi256_si32(_mm256_maskz_mov_epi8(key[0], {KEY_WORDS}));"
# How many bytes are rejected differs from one key to the next.
REJECTION = "for (int i = 0; i < 32 && {}(key[i] < 200); i++) {{ sink = 1; }}"

LEAKS = {
    "branch": (BRANCH, "secret branch"),
    "index": (f"{DECLASSIFIED} {INDEX}", "secret address"),
    "gather": (GATHER, "secret address"),
    "load": (MASKED_LOAD, "secret address"),
    "store": (MASKED_STORE, "secret address"),
    "prefetch": ("__builtin_prefetch((const void *)&table[key[0]]); sink = 1;", "secret address"),
    "zero": ("if ((key[0] | key[1] | key[2]) == 0) { sink = 1; }", "secret branch"),
    "rejection": (REJECTION.format(""), "secret branch"),
    "after": (f"{REJECTION.format('ct_reveal')} if (key[31] & 1) sink = 1;", "secret branch"),
    "wild": ("sink = table[(size_t)(key[0] == 255) << 32];", "secret causes a fault"),
}


def plant(toys, label, statement, hook="AFTER_SIGNING"):
    """As support.leaks does, with the intrinsics, and with the fault still on line 3."""
    add = toys.add if hook == "AFTER_SIGNING" else toys.add_kem
    folder = add(label, PLANTED.format(statement, hook).replace("crypto_declassify.h", "wide.h"))
    (folder / "wide.h").write_text('#include <immintrin.h>\n#include "ct.h"\n')


def trace(toys, *names):
    require_extension("bochs", "avx512")
    return toys.run("ct", "-p", "bochs", "--check", "trace", *names)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == "load" else pytest.mark.full) for name in LEAKS]
)
def test_traces_name_a_leak(toys, name):
    statement, kind = LEAKS[name]
    plant(toys, "toy/avx512", statement)
    output = trace(toys, "toy/avx512")
    assert_named(output, "toy/avx512", kind)
    assert ("secret branch" in output.stdout) == (kind == "secret branch")


@pytest.mark.full
def test_selections_and_declassified_values_leave_the_traces_equal(toys):
    plant(toys, "toy/avx512", f"{SHUFFLE} {BLEND} {DECLASSIFIED} {REJECTION.format('ct_reveal')}")
    assert verdict(trace(toys, "toy/avx512"), "toy/avx512").startswith("SUCCESSFUL")


@pytest.mark.full
def test_traces_follow_a_kem(toys):
    toys.add_kem("good/avx512")
    plant(toys, "leaky/avx512", GATHER, "BEFORE_DECAPS")
    output = trace(toys, "good/avx512", "leaky/avx512")
    assert verdict(output, "good/avx512").startswith("SUCCESSFUL")
    assert_named(output, "leaky/avx512", "secret address")


@pytest.mark.full
def test_a_secret_length_in_the_c_library_is_found(toys):
    plant(toys, "toy/avx512", "static char pad[256]; memset(pad, 1, key[0]); sink = pad[sink];")
    text = verdict(trace(toys, "toy/avx512"), "toy/avx512")
    assert text.startswith("FAILED") and "secret " in text, text


@pytest.mark.full
def test_traces_that_saw_no_secret_are_no_pass(toys):
    source = toys.add("toy/avx512") / "toy.c"
    source.write_text(source.read_text().replace("randombytes(sk,", "memset(sk, 7,"))
    text = verdict(trace(toys, "toy/avx512"), "toy/avx512")
    assert text.startswith("FAILED") and "saw no secret in key generation" in text, text


@pytest.mark.full
def test_valgrind_names_leaks_in_avx2(toys):
    require_extension("host", "avx2")
    leaks = {"gather": GATHER, "test": VECTOR_TEST, "shuffle": SHUFFLE}
    for name, statement in leaks.items():
        plant(toys, f"{name}/avx2", statement)
    output = toys.run("ct", "-p", "host", "--check", "valgrind", *(f"{n}/avx2" for n in leaks))
    assert_named(output, "gather/avx2", "secret address")
    assert_named(output, "test/avx2", "secret branch")
    assert verdict(output, "shuffle/avx2").startswith("SUCCESSFUL")


def test_valgrind_skips_avx512_even_on_a_cpu_that_has_it(toys, monkeypatch, capsys):
    require_extension("host", "avx2")
    toys.add("toy/avx512")
    monkeypatch.setattr(host.HostRunner, "why_not_running", lambda self, extension: None)
    assert cli.main(toys.command("ct", "-p", "host", "--check", "valgrind", "toy/avx512")[3:]) == 1
    printed = capsys.readouterr().out
    assert "SKIPPED" in printed and "Valgrind cannot run avx512f, gfni" in printed


@pytest.mark.full
def test_unasked_bochs_gets_only_what_valgrind_cannot_run(toys):
    require_extension("bochs", "avx512")
    toys.add("toy/avx512")
    output = toys.run("ct", "--check", "trace", "toy/avx512", "toy/good")
    on_bochs = [line for line in output.stdout.splitlines() if " on bochs" in line]
    assert len(on_bochs) == 1 and on_bochs[0].startswith("toy - avx512 SUCCESSFUL"), output.stdout


@pytest.mark.full
def test_unasked_bochs_checks_the_wiping_of_avx2(toys):
    require_extension("bochs", "avx2")
    toys.add("toy/avx2")
    output = toys.run("ct", "--check", "wiping", "--check", "hostile", "toy/avx2")
    on_bochs = [line for line in output.stdout.splitlines() if " on bochs" in line]
    assert len(on_bochs) == 1 and "wiping" in on_bochs[0], output.stdout
