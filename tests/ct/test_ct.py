"""`pqcortex ct`: Valgrind and the instruction check, proved on planted faults."""

import pytest

from mupq.ct.instructions import translated_addresses
from support.leaks import BRANCH, DECLASSIFIED, INDEX, PLANTED, assert_named, plant
from support.toys import verdict

CORES = ["mps2-an386", "virt-a72"]
NOTE = "some findings may be harmless"

DIVISION = "sink = 1000003 / (key[0] | 1u);"
LONG_DIVISION = "sink = (unsigned)(0xFEDCBA9876543210u / (key[0] | 1u));"
# A compiler multiplies by the reciprocal of a constant, unless it is to save space.
BY_A_CONSTANT = "sink = ((unsigned)key[0] << 20 | table[0]) / 3329;"


@pytest.mark.parametrize("compiler", ["gcc", pytest.param("clang", marks=pytest.mark.full)])
def test_valgrind_names_a_secret_branch_and_a_secret_index(toys, compiler):
    plant(toys, "branch", BRANCH)
    plant(toys, "index", f"{DECLASSIFIED} {INDEX}")
    output = toys.run("ct", "-p", "host", "--check", "valgrind", "--compiler", compiler, "toy")
    assert output.returncode == 1
    assert verdict(output, "toy/good").startswith("SUCCESSFUL")
    assert_named(output, "toy/branch", "secret branch")
    assert_named(output, "toy/index", "secret address")
    assert "secret branch" not in verdict(output, "toy/index")
    assert NOTE in verdict(output, "toy/branch")
    assert NOTE not in verdict(output, "toy/index")


@pytest.mark.full
def test_valgrind_follows_randomness_and_the_key_through_a_kem(toys):
    toys.add_kem("kem/good")
    toys.add_kem("kem/decaps", PLANTED.format(BRANCH, "BEFORE_DECAPS"))
    toys.add_kem("kem/encaps", PLANTED.format(INDEX, "AFTER_ENCAPS").replace("(sk)", "(ct)"))
    output = toys.run("ct", "-p", "host", "--check", "valgrind", "kem")
    assert verdict(output, "kem/good").startswith("SUCCESSFUL")
    assert_named(output, "kem/decaps", "secret branch")
    assert_named(output, "kem/encaps", "secret address")


@pytest.mark.full
def test_a_fault_in_the_c_library_is_blamed_on_its_caller(toys):
    plant(toys, "length", "static char pad[256]; memset(pad, 1, key[0]); sink = pad[sink & 255];")
    output = toys.run("ct", "-p", "host", "--check", "valgrind", "--opt", "debug", "toy/length")
    assert_named(output, "toy/length", "secret branch")


@pytest.mark.parametrize("platform", [CORES[0], pytest.param(CORES[1], marks=pytest.mark.full)])
def test_a_division_is_named_only_if_it_runs(toys, platform):
    plant(toys, "good", f"if (sink) {{ {DIVISION} }}")
    plant(toys, "divides", f"{DIVISION} {LONG_DIVISION}")
    output = toys.run("ct", "-p", platform, "--check", "instructions", "toy")
    assert verdict(output, "toy/good").startswith("SUCCESSFUL")
    assert_named(output, "toy/divides", "division")
    if platform == "mps2-an386":
        assert_named(output, "toy/divides", "division helper")


@pytest.mark.full
def test_soft_floating_point_is_named(toys):
    plant(toys, "doubles", "sink = (unsigned)(key[0] * 1.7);")
    output = toys.run("ct", "-p", CORES[0], "--check", "instructions", "toy/doubles")
    assert_named(output, "toy/doubles", "floating-point helper")


@pytest.mark.full
@pytest.mark.parametrize("platform", CORES)
def test_the_matrix_finds_a_division_that_shows_only_at_os(toys, platform):
    plant(toys, "small", BY_A_CONSTANT)
    output = toys.run("ct", "-p", platform, "--check", "instructions", "--matrix", "toy/small")
    assert output.returncode == 1
    for compiler in ("gcc", "clang"):
        for level in ("-O2", "-O3"):
            assert f"SUCCESSFUL on {platform} [instructions, {compiler} {level}]" in output.stdout
    assert "[instructions, clang -Os]" in output.stdout
    after = output.stdout.partition(f"FAILED on {platform} [instructions, gcc -Os]")[2]
    assert "division in leak" in after and "small/planted.h:3" in after


def test_a_check_that_does_not_apply_says_why_and_is_no_pass(toys):
    output = toys.run("ct", "-p", "host", "--check", "instructions", "toy")
    assert output.returncode == 1
    assert verdict(output, "toy/good").startswith("SKIPPED")
    assert "a host's divisions go unchecked" in output.stdout


def test_a_board_is_refused(toys):
    output = toys.run("ct", "-p", "nucleo-l4r5zi", "toy")
    assert output.returncode == 2
    assert "nucleo-l4r5zi is a board" in output.stderr


def test_the_log_is_read_with_and_without_qemus_disassembler():
    disassembled = ["IN: f", "0x00000100:  b510       push {r4, lr}", "0x00000102:  bd10  pop"]
    assert translated_addresses(disassembled) == {0x100, 0x102}
    raw = ["IN: f", "0x00000100:  ", "OBJD-T: 10b5b0fb", "OBJD-T: f1f0", ""]
    assert translated_addresses(raw) == {0x100, 0x102, 0x104}
