"""The parts of a round of SHA-256 (FIPS 180-4, sections 4.1.2 and 6.2.2) in Thumb-2.

The working variables a to h are renamed from round to round instead of moved. A round adds W[t] and
K[t] to h, and has the terms below; `add_a_terms` must come last.
"""

from typing import NamedTuple

from asmgen import thumb
from asmgen.emitter import emit, numbered

NAMES = {
    **numbered("var", thumb.REGISTERS[:8]),  # the eight places of a to h
    **numbered("xor", ["r8", "r9"]),  # a ^ b, and b ^ c, which is the last round's a ^ b
    "temp": "r11",
}


def variables(t: int) -> list[str]:
    """The registers of a to h in round t."""
    return [f"var{(i - t) % 8}" for i in range(8)]


def _add_big_sigma(total: str, value: str, rotations: tuple[int, int, int]) -> None:
    """Adds the XOR of three rotations. The least is applied last, to all three."""
    least, middle, most = rotations
    emit(f"eor.w temp, {value}, {value}, ror #{middle - least}")
    emit(f"eor.w temp, temp, {value}, ror #{most - least}")
    emit(f"add.w {total}, {total}, temp, ror #{least}")


def add_e_terms(t: int) -> None:
    """Adds Sigma1(e) + Ch(e, f, g) to h. With W and K, that makes it T1."""
    *_, e, f, g, h = variables(t)
    _add_big_sigma(h, e, (6, 11, 25))
    emit(f"eor.w temp, {f}, {g}", "Ch = ((f ^ g) & e) ^ g")
    emit(f"and.w temp, temp, {e}")
    emit(f"eor.w temp, temp, {g}")
    emit(f"add.w {h}, {h}, temp")


def add_a_terms(t: int) -> None:
    """The next e is d + T1, and the next a is T1 + Sigma0(a) + Maj(a, b, c)."""
    a, b, _, d, *_, h = variables(t)
    ab, bc = f"xor{t % 2}", f"xor{1 - t % 2}"
    emit(f"add.w {d}, {d}, {h}")
    _add_big_sigma(h, a, (2, 13, 22))
    emit(f"eor.w {ab}, {a}, {b}", "Maj = ((a ^ b) & (b ^ c)) ^ b")
    emit(f"and.w {bc}, {bc}, {ab}")
    emit(f"eor.w {bc}, {bc}, {b}")
    emit(f"add.w {h}, {h}, {bc}")


class SmallSigma(NamedTuple):
    """A function of the message schedule: the XOR of two rotations and a shift."""

    rotations: tuple[int, int]
    shift: int

    def of(self, word: int) -> int:
        first, second = (word >> count | word << (32 - count) for count in self.rotations)
        return (first ^ second ^ word >> self.shift) % 2**32

    def emit(self, result: str, word: str) -> None:
        emit(f"ror.w {result}, {word}, #{self.rotations[0]}")
        emit(f"eor.w {result}, {result}, {word}, ror #{self.rotations[1]}")
        emit(f"eor.w {result}, {result}, {word}, lsr #{self.shift}")


SIGMA0 = SmallSigma((7, 18), 3)
SIGMA1 = SmallSigma((17, 19), 10)
