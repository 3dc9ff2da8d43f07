"""benchmarks.py on the host, from end to end. Only a `full` test looks at how long a call took."""

import os
import platform
import shutil
import subprocess

import pytest

from mupq import ROOT, cli, results
from mupq.bench import turns
from mupq.runners import protocol
from support.toys import after_signing, verdict

# Each toy signs once in the speed program, so these faults show only in a turn.
FAILS_WHEN_REPEATED = after_signing("static int calls; if (++calls == 2) return -1;")
SPOILS_WHEN_REPEATED = after_signing("static int calls; sm[0] ^= ++calls > 1;")
WANTS_EQUAL_BYTES_AND_ONE_CPU = """
int sched_getaffinity(int, size_t, void *);
#define AFTER_SIGNING do { \\
    static unsigned long first; unsigned long drawn, cpus[16] = {0}; \\
    randombytes((void *)&drawn, sizeof drawn); sched_getaffinity(0, sizeof cpus, cpus); \\
    if (first && (drawn != first || cpus[CPU / 64] != 1UL << CPU % 64)) return -1; \\
    first = drawn; \\
} while (0)
"""
HAS_ITS_OWN_STATE = """static unsigned char calls;
#define randombytes_then_count(out, count) (PQCLEAN_randombytes(out, count), (out)[0] ^= ++calls)
#include "randombytes.h"
#undef randombytes
#define randombytes randombytes_then_count
"""

KERNELS = r"""
#include "kernels.h"
#include "protocol.h"
static void spoil(void *context) {
    require(++((int *)context)[700] == 1, "the input was not restored");
}
int main(void) {
    STORAGE int operands[1000] = {0};
    protocol_begin(CLOCK_BENCHMARK);
    time_kernel("in place", 5, spoil, operands);
    require(operands[700] == 1, "the output was lost");
    protocol_end();
    return 0;
}
"""


@pytest.fixture
def bench(toys, capsys):
    """Gives the records by implementation and subject, and the command's output."""

    def run(*arguments, rounds=5):
        status = cli.main(toys.command("bench", "-p", "host", "--rounds", rounds, *arguments)[3:])
        records, problems = results.load([toys.results])
        assert not problems
        found = {(each.implementation, results.subject(each).name): each for each in records}
        return found, subprocess.CompletedProcess([], status, *capsys.readouterr())

    return run


def test_turns_are_pinned_get_equal_bytes_and_are_checked(toys, bench):
    cpu = max(os.sched_getaffinity(0))
    toys.add("toy/good", f"#define CPU {cpu}\n{WANTS_EQUAL_BYTES_AND_ONE_CPU}")
    toys.add("toy/fails", FAILS_WHEN_REPEATED)
    with (toys.add_kem("kem/good") / "api.h").open("a") as header:
        header.write("typedef int public_key, secret_key, ciphertext, status;\n")
    found, output = bench("toy", "kem", "-i", "2")
    assert output.returncode == 1
    assert "turn 1: ERROR crypto_sign reported a failure" in verdict(output, "toy/fails")
    assert output.stdout.count("toy - fails") == 1 and "2 passed, 1 failed" in output.stdout
    assert set(found) == {("good", op) for ops in protocol.OPERATIONS.values() for op in ops}
    assert len({each.timing.run_id for each in found.values()}) == 1
    for each in found.values():
        timing = each.timing
        assert (each.cycles_source, each.instructions, each.hashing_share) == ("timed", None, None)
        assert (timing.turns, timing.cpu_number, timing.varied) == (10, cpu, False)
        assert timing.counter == {"x86_64": "TSC", "aarch64": "generic timer"}[platform.machine()]
        assert each.cycles_min == min(sample.cycles for sample in each.samples)
        assert timing.cpu in output.stdout and f" {each.cycles:,} " in output.stdout


def test_each_call_of_a_kernel_gets_the_same_input(toys, bench):
    toys.add("family/source")
    family = ""
    for name, storage in (("stacked", ""), ("global", "static")):
        toys.write(f"family/{name}/kernels.c", KERNELS.replace("STORAGE", storage))
        family += f"family.{name}.sources := source/toy.c\n"
        family += f"family.{name}.programs := {name}/kernels.c\n"
    toys.write("family/family.mk", family)
    toys.write("toyset/set.mk", "FAMILY := family\nIMPLEMENTATIONS := stacked global\n")
    found, output = bench("toyset", "--kernels")
    assert "must lie on the stack" in verdict(output, "toyset/global")
    assert {name for name, _ in found} == {"host", "stacked"}
    kernel = found["stacked", "in place"]
    assert (kernel.cycles_source, kernel.floor_cycles, kernel.timing.varied) == (
        "timed",
        None,
        False,
    )
    assert found["host", "Keccak-f[1600]"].timing.turns == 5


@pytest.mark.full
def test_code_with_state_of_its_own_is_marked_or_fails(toys, bench):
    toys.add("toy/own", HAS_ITS_OWN_STATE)
    toys.add("toy/spoils", SPOILS_WHEN_REPEATED)
    found, output = bench("toy")
    assert "rejected a valid signature" in verdict(output, "toy/spoils")
    varied = {(name, each.timing.varied) for (name, _), each in found.items()}
    assert varied == {("good", False), ("own", True)} and "A ~ means" in output.stdout
    found, output = bench("toy/spoils", "--unchecked")
    assert output.returncode == 0 and found["spoils", "verify"].unchecked


@pytest.mark.full
def test_a_large_slowdown_is_seen_where_it_was_planted_and_fails_compare(toys, bench):
    old, new = toys.folder / "old.json", toys.folder / "new.json"
    bench("toy/good", "--json", old, rounds=20)
    toys.add("toy/good", after_signing("for (int i = 0; i < 500; i++) shake256(pk, 32, pk, 32);"))
    bench("toy/good", "--json", new, rounds=20)
    before, after = (results.load([path])[0] for path in (old, new))
    slowed = [b.operation for a, b in zip(before, after, strict=True) if b.cycles > 20 * a.cycles]
    assert slowed == ["sign"]
    output = toys.tool("compare", old, new, "--threshold", "code=1000", "--threshold", "stack=1000")
    rows = [line for line in output.stdout.splitlines() if " sign " in line and "ticks" in line]
    assert output.returncode == 1 and rows[0].endswith("WORSE")


@pytest.mark.full
def test_an_aarch64_host_reads_the_generic_timer(tmp_path):
    if not shutil.which("qemu-aarch64"):
        pytest.skip("needs Debian's qemu-user and libc6-dev-arm64-cross")
    image = tmp_path / "host-speed/crypto_kem/bikel1/opt/timing.elf"
    tools = ["CC=aarch64-linux-gnu-gcc", "AR=aarch64-linux-gnu-ar"]
    make = ["make", "-s", "PLATFORM=host", f"BUILD_ROOT={tmp_path}", *tools, image]
    subprocess.run(make, cwd=ROOT, check=True)
    job = tmp_path / "job"
    job.write_bytes(turns.job(bytes(48), max(os.sched_getaffinity(0)), 1, False).encode())
    emulated = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", image, job]
    lines = subprocess.check_output(emulated, text=True, timeout=300).splitlines()
    turn = turns.read_turn(lines[1:-1], protocol.OPERATIONS["crypto_kem"])
    assert {(each.counter, each.least > 0) for each in turn.values()} == {("generic timer", True)}
