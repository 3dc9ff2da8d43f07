"""What the generators of SHA-2 and AES share.

Instructions are 32 bits wide and word-aligned wherever they repeat, since one that straddles two
words can cost a cycle after a load. No routine needs a stack aligned to more than 4 bytes.
"""

from collections.abc import Iterator
from contextlib import contextmanager

REGISTERS = [f"r{n}" for n in range(13)] + ["lr"]


def emit(*instructions: str) -> None:
    for instruction in instructions:
        print(f"    {instruction}")


def label(name: str) -> None:
    emit(".balign 4")
    print(f"{name}:")


@contextmanager
def function(name: str, exported: bool = True) -> Iterator[None]:
    """A section of its own lets the linker drop a function that is not used."""
    emit(".syntax unified", ".thumb", f'.section .text.{name}, "ax", %progbits')
    if exported:
        emit(f".global {name}")
    emit(f".type {name}, %function")
    label(name)
    yield
    emit(f".size {name}, . - {name}")


def load_address(register: str, symbol: str) -> None:
    emit(f"movw {register}, #:lower16:{symbol}", f"movt {register}, #:upper16:{symbol}")


def wipe_scratch_registers() -> None:
    """Zero r0-r3, r12 and s0-s15, which returning does not restore."""
    emit(*(f"mov.w {register}, #0" for register in ("r0", "r1", "r2", "r3", "r12")))
    emit(*(f"vmov d{n}, r0, r0" for n in range(8)))
