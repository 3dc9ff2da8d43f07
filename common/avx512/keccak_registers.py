"""The rounds of Keccak-f[1600] with AVX-512, on vectors of any width.

Lane i lives in register i, and is never put on the stack. VPTERNLOGQ computes any function of three
bits, so a round has 90 operations and 16 moves. asmgen/keccak.py defines the steps and the lanes C.
"""

from asmgen.emitter import emit, label, phase
from asmgen.keccak import LANES, rho_pi_source
from asmgen.keccak_x86 import CONSTANTS

NAMES = {"state": "rdi", "constants": "rax"}

# VPTERNLOGQ takes a truth table. These are the tables of its three operands.
FIRST, SECOND, THIRD = 0xF0, 0xCC, 0xAA
XOR3 = FIRST ^ SECOND ^ THIRD
CHI = FIRST ^ (~SECOND & THIRD)


def permute(kind: str) -> None:
    """Prints a loop over all rounds. `kind` is xmm or zmm."""
    a = [f"{kind}{i}" for i in range(LANES)]
    c = [f"{kind}{LANES + x}" for x in range(5)]
    spare = [f"{kind}30", f"{kind}31"]

    emit(f"lea constants, [rip + {CONSTANTS}]")
    label("3", alignment=32)
    theta(a, c, spare[0])
    rho_pi(a, spare[0])
    for y in range(5):
        phase(f"Chi of row {y}.")
        chi(a[5 * y : 5 * y + 5], spare)
        if y == 0:
            lanes = 8 if kind == "zmm" else 2
            emit(f"vpxorq {a[0]}, {a[0]}, qword ptr [constants]{{1to{lanes}}}", "iota")
    emit("add constants, 8")
    emit("test constants, 255")
    emit("jnz 3b")


def theta(a: list[str], c: list[str], rotated: str) -> None:
    phase("Theta.")
    for x in range(5):
        emit(f"vmovdqa64 {c[x]}, {a[x]}")
    for y in (1, 3):
        for x in range(5):
            emit(f"vpternlogq {c[x]}, {a[x + 5 * y]}, {a[x + 5 * y + 5]}, {XOR3:#x}")
    for x in range(5):
        emit(f"vprolq {rotated}, {c[(x + 1) % 5]}, 1")
        for lane in a[x::5]:
            emit(f"vpternlogq {lane}, {c[x - 1]}, {rotated}, {XOR3:#x}")


def rho_pi(a: list[str], first_lane: str) -> None:
    """Pi moves all lanes but lane 0 along one cycle. Each rotation frees the next one's target."""
    phase("Rho and pi.")
    emit(f"vmovdqa64 {first_lane}, {a[1]}")
    target = 1
    for _ in range(LANES - 1):
        x, y, left = rho_pi_source(target % 5, target // 5)
        source = x + 5 * y
        emit(f"vprolq {a[target]}, {first_lane if source == 1 else a[source]}, {left}")
        target = source


def chi(row: list[str], copies: list[str]) -> None:
    for copy, lane in zip(copies, row, strict=False):
        emit(f"vmovdqa64 {copy}, {lane}")
    inputs = row + copies
    for x in range(5):
        emit(f"vpternlogq {row[x]}, {inputs[x + 1]}, {inputs[x + 2]}, {CHI:#x}")
