"""Print Keccak-f[1600] (FIPS 202, section 3) for the Cortex-A72, without SHA-3 instructions.

    void KeccakF1600_StatePermute(uint64_t *state);

The state is secret; no branch or address depends on it, and it is never put on the stack, of which
112 bytes are used. Lanes are plain words, and all 24 rounds are unrolled, so that the state and
its temporaries have all 31 registers. No vector register is used.

The core dispatches three instructions a cycle, but only two to its simple pipes (I). The third
must go to the pipe for rotated operands (M). So some of rho's rotations are folded into chi's
operands, which saves them, and the others go to whichever pipe has room. The rounds are written
in their natural order, and a list scheduler deals them out as I, I, M.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

ROUNDS = 24
# Table 2 modulo 64, indexed [y][x].
RHO = (
    (0, 1, 62, 28, 27),
    (36, 44, 6, 55, 20),
    (3, 10, 43, 25, 39),
    (41, 45, 15, 21, 8),
    (18, 2, 61, 56, 14),
)
# The rows in the order they are made, each with the inputs of chi whose rotation is folded.
# Two neighbours at most, so that every output has an operand that needs no rotation.
FOLDED = {1: (2, 3), 4: (), 0: (4, 0), 2: (3, 4), 3: (2, 3)}
# The order of chi's outputs within a row. A search chose it and the above, for few idle slots.
CHI_ORDER = (1, 4, 3, 0, 2)
# The order of theta's lanes D. In steps of two, each from the second on frees a parity's register.
D_ORDER = (2, 4, 1, 3, 0)

REGISTERS = 31
WIDTH = 3
PIPES = {"I": 2, "M": 1, "memory": 1}
LATENCY = {"I": 1, "M": 2, "memory": 4}
LOOKAHEAD = 64


@dataclass(eq=False)
class Op:
    """An instruction, and the value that it makes. `forms` has its text for each possible pipe,
    in which {0} is the result and {1} and {2} are the operands."""

    forms: dict[str, str]
    operands: tuple["Op", ...] = ()


def round_constant(index: int) -> int:
    """Algorithms 5 and 6."""
    lfsr, lane = 1, 0
    for t in range(7 * index + 7):
        if t >= 7 * index:
            lane |= (lfsr & 1) << (2 ** (t % 7) - 1)
        lfsr = (lfsr << 1) ^ (0x171 if lfsr & 0x80 else 0)
    return lane


class Program:
    """The permutation as a list of operations. Lane (x, y) has the index x + 5y."""

    def __init__(self) -> None:
        self.ops: list[Op] = []
        self.inputs = lanes = [Op({}) for _ in range(25)]
        for index in range(ROUNDS):
            lanes = self.chi_iota(self.theta_rho_pi(lanes), index)
        pointer = self.add({"memory": "ldr {0}, [sp, #96]"})
        for y in FOLDED:
            for i in range(5 * y, 5 * y + 5):
                self.add({"memory": f"str {{1}}, [{{2}}, #{8 * i}]"}, lanes[i], pointer)

    def add(self, forms: dict[str, str], *operands: Op) -> Op:
        self.ops.append(Op(forms, operands))
        return self.ops[-1]

    def logic(self, opcode: str, a: Op, b: Op, left: int = 0) -> Op:
        """Combine `a` with `b` rotated left."""
        text = opcode + " {0}, {1}, {2}"
        return self.add({"M": f"{text}, ror #{-left % 64}"} if left % 64 else {"I": text}, a, b)

    def rotate(self, a: Op, left: int) -> Op:
        count = f"#{64 - left}"
        return self.add({"M": "eor {0}, xzr, {1}, ror " + count, "I": "ror {0}, {1}, " + count}, a)

    def theta_rho_pi(self, lanes: list[Op]) -> dict[int, list[tuple[Op, int]]]:
        """The rows that enter chi, each lane with the rotation still owed to it."""
        top, *others = FOLDED
        c = [lanes[x + 5 * top] for x in range(5)]
        for y in others:
            for x in CHI_ORDER:
                c[x] = self.logic("eor", c[x], lanes[x + 5 * y])
        d = {x: self.logic("eor", c[x - 1], c[(x + 1) % 5], 1) for x in D_ORDER}
        rows: dict[int, list[tuple[Op, int]]] = {y: [] for y in FOLDED}
        for y, row in rows.items():
            for x in range(5):
                column = (x + 3 * y) % 5
                lane, owed = self.logic("eor", lanes[column + 5 * x], d[column]), RHO[x][column]
                if owed and x not in FOLDED[y]:
                    lane, owed = self.rotate(lane, owed), 0
                row.append((lane, owed))
        return rows

    def chi_iota(self, rows: dict[int, list[tuple[Op, int]]], index: int) -> list[Op]:
        lanes = {}
        for y, row in rows.items():
            for x in CHI_ORDER:
                (own, own_owed), (inverted, inverted_owed), (plain, plain_owed) = (
                    row[(x + k) % 5] for k in range(3)
                )
                t = self.logic("bic", plain, inverted, inverted_owed - plain_owed)
                assert not (own_owed and plain_owed)
                a, b = (t, own) if own_owed else (own, t)
                lanes[x + 5 * y] = self.logic("eor", a, b, own_owed or plain_owed)
            if y == 0:
                constant = self.add({"memory": f"ldr {{0}}, keccak_round_constants + {8 * index}"})
                lanes[0] = self.logic("eor", lanes[0], constant)
        return [lanes[i] for i in range(25)]


class Scheduler:
    """Each cycle takes the earliest operations that are ready and find a pipe. One may overtake
    others only if those can still run in their order without running out of registers."""

    def __init__(self, program: Program) -> None:
        self.waiting = list(program.ops)
        self.uses = Counter(operand for op in program.ops for operand in op.operands)
        self.ready_at = dict.fromkeys(program.inputs, 0)
        self.register = {op: f"x{i + 1}" for i, op in enumerate(program.inputs)}
        self.free = ["x0"] + [f"x{i}" for i in range(26, REGISTERS)]

    def fits(self, position: int) -> bool:
        free, used = len(self.free), dict[Op, int]()
        for op in (self.waiting[position], *self.waiting[:position]):
            for operand in op.operands:
                used[operand] = used.get(operand, 0) + 1
                free += used[operand] == self.uses[operand]
            free -= self.uses[op] > 0
            if free < 0:
                return False
        return True

    def choose(self, cycle: int, pipes: dict[str, int]) -> tuple[int, str] | None:
        for position, op in enumerate(islice(self.waiting, LOOKAHEAD)):
            pipe = next((name for name in op.forms if pipes[name]), None)
            ready = pipe and all(self.ready_at.get(a, cycle + 1) <= cycle for a in op.operands)
            if pipe and ready and self.fits(position):
                return position, pipe
        return None

    def allot(self, op: Op) -> list[str]:
        """The registers of the result and the operands."""
        for operand in op.operands:
            self.uses[operand] -= 1
            if not self.uses[operand]:
                self.free.append(self.register[operand])
        self.register[op] = self.free.pop() if self.uses[op] else ""
        return [self.register[value] for value in (op, *op.operands)]

    def lines(self) -> Iterator[str]:
        cycle = 0
        while self.waiting:
            assert self.fits(0), "the natural order runs out of registers"
            pipes = dict(PIPES)
            for _ in range(WIDTH):
                if not (choice := self.choose(cycle, pipes)):
                    break
                op, pipe = self.waiting.pop(choice[0]), choice[1]
                pipes[pipe] -= 1
                self.ready_at[op] = cycle + LATENCY[pipe]
                yield op.forms[pipe].format(*self.allot(op))
            cycle += 1


def main() -> None:
    saved = [f"x{n}, x{n + 1}, [sp, #{8 * (n - 19)}]" for n in range(19, 31, 2)]
    lines = [
        "sub sp, sp, #112",
        *(f"stp {pair}" for pair in saved),
        "stp x0, x18, [sp, #96]",
        *(f"ldp x{i + 1}, x{i + 2}, [x0, #{8 * i}]" for i in range(0, 24, 2)),
        "ldr x25, [x0, #192]",
        *Scheduler(Program()).lines(),
        *(f"ldp {pair}" for pair in saved),
        "ldr x18, [sp, #104]",
        "add sp, sp, #112",
    ]
    body = "\n    ".join(lines)
    constants = "\n    ".join(f".quad {round_constant(i):#018x}" for i in range(ROUNDS))
    print(f"""\
    .section .text.KeccakF1600_StatePermute, "ax", %progbits
    .balign 64
keccak_round_constants:
    {constants}

    .global KeccakF1600_StatePermute
    .type KeccakF1600_StatePermute, %function
KeccakF1600_StatePermute:
    {body}
    ret
    .size KeccakF1600_StatePermute, . - KeccakF1600_StatePermute
    .section .note.GNU-stack, "", %progbits""")


if __name__ == "__main__":
    main()
