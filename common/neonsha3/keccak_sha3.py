"""Keccak-f[1600] on Armv8.2's SHA-3 instructions, for one state or two.

A lane is one half of a vector register. A round takes 10 EOR3 for the parities C, 5 RAX1 for D,
25 XAR for theta, rho and pi, 25 BCAX for chi and one EOR for iota. asmgen/keccak.py defines these.
The rounds are unrolled, so pi only renames registers.

The states are secret. No branch or address depends on them, and they are never put on the stack, of
which 64 bytes are used.
"""

from asmgen import aarch64
from asmgen.allocator import Allocator, Pool, allocate
from asmgen.dataflow import Graph, Op
from asmgen.emitter import code_section, emit, label, mark_stack_not_executable, phase, symbol
from asmgen.keccak import LANES, ROUNDS, rho_pi_source, round_constant

FRAME_BYTES = 8 * len(aarch64.PRESERVED_VECTORS)


class Rounds(Graph):
    def ternary(self, opcode: str, *operands: Op) -> Op:
        return self.add(opcode + " v{0}.16b, v{1}.16b, v{2}.16b, v{3}.16b", *operands)

    def theta_d(self, lanes: list[Op]) -> dict[int, Op]:
        c = [self.ternary("eor3", *lanes[x:15:5]) for x in range(5)]
        c = [self.ternary("eor3", c[x], *lanes[15 + x :: 5]) for x in range(5)]
        # In steps of two, each D after the first frees the register of a parity.
        return {
            x: self.add("rax1 v{0}.2d, v{1}.2d, v{2}.2d", c[x - 1], c[(x + 1) % 5])
            for x in (0, 2, 4, 1, 3)
        }

    def theta_rho_pi(self, lanes: list[Op], d: dict[int, Op], i: int) -> Op:
        x, y, left = rho_pi_source(i % 5, i // 5)
        text = f"xar v{{0}}.2d, v{{1}}.2d, v{{2}}.2d, #{-left % 64}"
        return self.add(text, lanes[x + 5 * y], d[x])

    def round(self, lanes: list[Op], index: int) -> list[Op]:
        self.phase = f"round {index}: theta's C and D"
        d = self.theta_d(lanes)
        self.phase = f"round {index}: theta, rho and pi"
        b = [self.theta_rho_pi(lanes, d, i) for i in range(LANES)]
        self.phase = f"round {index}: chi and iota"
        constant = self.add(f"ldr q{{0}}, keccak_round_constants + {16 * index}")
        lanes = [
            self.ternary("bcax", *(b[(x + k) % 5 + 5 * y] for k in (0, 2, 1)))
            for y in range(5)
            for x in range(5)
        ]
        lanes[0] = self.add("eor v{0}.16b, v{1}.16b, v{2}.16b", lanes[0], constant)
        return lanes


def transfer(pair: str, single: str, view: str, registers: list[str]) -> None:
    lane_bytes = {"d": 8, "q": 16}[view]
    for i in range(0, LANES, 2):
        names = ", ".join(view + number for number in registers[i : i + 2])
        emit(f"{pair if i + 1 < LANES else single} {names}, [state, #{lane_bytes * i}]")


def permute(view: str) -> None:
    rounds, inputs = Rounds(), [Op() for _ in range(LANES)]
    lanes = inputs
    for index in range(ROUNDS):
        lanes = rounds.round(lanes, index)
    numbers = [str(n) for n in range(32)]

    phase("Save the caller's registers, and load the lanes.")
    emit(f"sub sp, sp, #{FRAME_BYTES}")
    aarch64.save(aarch64.PRESERVED_VECTORS, 0)
    transfer("ldp", "ldr", view, numbers[:LANES])
    phase("Run all rounds.")
    allocator = Allocator(Pool(numbers, "newest"), aarch64.VECTOR_TRANSFERS)
    outputs = allocate(
        rounds.as_written(), allocator, dict(zip(inputs, numbers, strict=False)), lanes
    )
    phase("Store the lanes, and restore the caller's registers.")
    transfer("stp", "str", view, outputs)
    aarch64.restore(aarch64.PRESERVED_VECTORS, 0)
    emit(f"add sp, sp, #{FRAME_BYTES}")
    emit("ret")


def source_file(name: str, view: str, other_name: str = "") -> None:
    """Prints a function. A lane in memory fills a register's `view`, which is d or q."""
    code_section(name)
    label("keccak_round_constants", alignment=16)
    for index in range(ROUNDS):
        emit(f".quad {round_constant(index):#018x}, {round_constant(index):#018x}")
    with aarch64.function(name, {"state": "x0"}):
        permute(view)
    if other_name:
        with symbol(other_name, "function"):
            emit(f"b {name}")
    mark_stack_not_executable()
