"""A core keeps no secret once it is idle, however the operation ended.

Two runs with different secrets must leave the same bytes in every register and memory, but for
what is plainly public.
"""

import functools
import re

import pytest

from support.accelerators import registers as r
from support.accelerators.fixtures import OTHERS, SMALLEST, Bench, case, on
from support.accelerators.simulated import planted

# The challenge and the retries, which are public, leave their mark on counts and addresses, and on
# what the program has read. test_platform_timing.py would see it act on a secret. They also decide
# which worker was addressing the code memory when an operation was stopped.
CONTROL = re.compile(
    r"(port\.(cycles|transfer_cycles)|queue\.(head|tail)|sequencer\.registers|controller\.loaded"
    r"|copier\.(from|to|read_address|write_address|byte_index)|back_end\.address"
    r"|code_memory\.read_bank)$"
)
MEMORY_BYTES = 256
"""In anything smaller, a word has too few bits to be known again in an output."""


def state_after(bench, command, sample, stop=None):
    core = bench.core
    if stop:
        how, wanted, share = stop
        bench.run_until(command, sample, wanted, share)
        getattr(core, how)()
    else:
        core.power_on(0)
        assert list(bench.steps(command, sample))
    assert core.result() == (r.Result.WAS_RESET if stop else r.Result.DONE)
    core.wait(10)
    return core.state()


def words(data):
    return (data[at : at + 4] for at in range(0, len(data), 4))


@functools.cache
def public_words(bench, sample):
    """What verification leaves: by name, and all the words of its memories."""
    state = state_after(bench, r.VERIFY, sample)
    memories = (each for each in state.values() if len(each) >= MEMORY_BYTES)
    return state, {word for each in memories for word in words(each)}


def holds_secret(bench, sample, name, left, other):
    """A word is public if the other run leaves it too, or verification does, or it was output."""
    verified, stored = public_words(bench, sample)
    outputs = sample.pk + sample.signature if len(left) >= MEMORY_BYTES else b""
    return any(
        word not in public and word not in stored and word.rstrip(b"\0") not in outputs
        for word, *public in zip(words(left), words(other), words(verified[name]), strict=True)
    )


def secrets_in(bench, states):
    """The names of what holds a secret, given a state for each sample."""
    return {
        name
        for sample, own, other in zip(bench.samples, states, states[::-1], strict=True)
        for name, left in own.items()
        if left != other[name] and not CONTROL.search(name)
        if holds_secret(bench, sample, name, left, other[name])
    }


def traces(bench, command, stop=None):
    return secrets_in(bench, [state_after(bench, command, each, stop) for each in bench.samples])


@on(case(SMALLEST, quick=True), *OTHERS)
@pytest.mark.parametrize("command", [r.KEYPAIR, r.SIGN])
def test_no_secret_is_left(bench, command):
    assert traces(bench, command) == set()


@on(case(SMALLEST), *OTHERS)
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        (r.KEYPAIR, ("reset", r.RANDOM_BYTES, 0.9)),
        (r.KEYPAIR, ("reset", None, 0.4)),
        (r.KEYPAIR, ("abort", None, 0.8)),
        (r.KEYPAIR, ("abort", r.SECRET_KEY, 0.7)),
        (r.SIGN, ("reset", r.SECRET_KEY, 0.7)),
        (r.SIGN, ("reset", None, 0.2)),
        (r.SIGN, ("abort", None, 0.6)),
        (r.SIGN, ("reset", None, 0.97)),
        (r.SIGN, ("abort", r.SIGNATURE, 0.5)),
    ],
    ids=str,
)
def test_no_secret_is_left_by_a_stopped_operation(bench, command, stop):
    assert traces(bench, command, stop) == set()


@on(case("ov-Ip"), case("ov-Ip-pkc-skc"))
@pytest.mark.parametrize("ending", ["last use", "another operation", "abort"])
def test_a_kept_key_is_wiped_in_the_end(bench, ending):
    def state_after_keeping(sample, ending):
        state_after(bench, r.SIGN + r.KEEP, sample)
        if ending == "abort":
            bench.core.abort()
        elif ending:
            command = r.SIGN + r.REUSE if ending == "last use" else r.VERIFY
            assert list(bench.steps(command, sample))
        bench.core.result()
        bench.core.wait(10)
        return bench.core.state()

    assert secrets_in(bench, [state_after_keeping(each, None) for each in bench.samples])
    assert secrets_in(bench, [state_after_keeping(each, ending) for each in bench.samples]) == set()


STOP = ("reset", None, 0.6)
# Each fault has the ending that must show it, and a part of the name of what it leaves.
SPONGE = ("shared/shake256.sv", r"out_buffer <= '0;", "", (r.KEYPAIR,), "sponge.out_buffer")
GAPS = {
    "meds": [
        SPONGE,
        ("meds/program/keygen.py", r"p.clear\(secrets, place\)", "", (r.KEYPAIR,), "work_memory"),
        ("meds/program/wiping.py", r"p.fill\(matrices.code_rows.*", "", (r.SIGN,), "code_memory"),
        ("meds/program/wiping.py", r'"index", 0, 2', '"index", 0, 1', (r.SIGN,), "pipeline"),
        (
            "meds/program/wiping.py",
            r"p.clear\(0, layout.memory.*",
            "",
            (r.SIGN, STOP),
            "work_memory",
        ),
    ],
    "ov": [
        SPONGE,
        ("ov/pivot_finder.sv", r"if \(clear\) {order.*", "", (r.SIGN,), "pivot_finder"),
        ("ov/program/main.py", r"p.clear\(p.at.secret, .*", "pass", (r.KEYPAIR,), "work_memory"),
        ("ov/program/main.py", r"p.erase\(0, p.at.key_depth\)", "", (r.SIGN, STOP), "bank"),
    ],
}


@on(case(SMALLEST), case("ov-Ip-pkc-skc"))
def test_planted_gaps_in_the_wiping_are_caught(bench, tmp_path):
    gaps = GAPS[bench.set.family]
    faulty = Bench(planted(bench.set, tmp_path, [each[:3] for each in gaps]), bench.software)
    for *fault, ending, place in gaps:
        assert any(place in name for name in traces(faulty, *ending)), fault
