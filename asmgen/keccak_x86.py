"""What the x86-64 forms of Keccak-f[1600] share. They use Intel's syntax, which names the result
first, and the System V calling convention."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from asmgen.emitter import code_section, emit, label, mark_stack_not_executable
from asmgen.keccak import ROUNDS, round_constant

CONSTANTS = "keccak_round_constants"
CONSTANTS_BYTES = 8 * ROUNDS
# The rates of fips202.h, in lanes.
RATES = (9, 13, 17, 21)


@contextmanager
def source_file(name: str, registers: Mapping[str, str]) -> Iterator[None]:
    """A file with the round constants, and names for registers. The constants end at a multiple of
    256, so a pointer has passed them all when its lowest byte is zero."""
    emit(".intel_syntax noprefix")
    for alias, register in registers.items():
        print(f"#define {alias} {register}")
    emit(f'.section .rodata.{name}, "a"')
    emit(".balign 256")
    emit(f".skip {256 - CONSTANTS_BYTES}")
    label(CONSTANTS)
    for index in range(ROUNDS):
        emit(f".quad {round_constant(index):#018x}")
    code_section(name)
    yield
    mark_stack_not_executable()


def lanes_of_block(rate_bytes: str, done: str) -> Iterator[int]:
    """Yields each lane that a block may have, for the caller to print its code. Between them, it
    prints jumps to the label `done` for the blocks that end there."""
    for lane in range(RATES[-1]):
        if lane in RATES:
            emit(f"cmp {rate_bytes}, {8 * lane}")
            emit(f"je {done}")
        yield lane
