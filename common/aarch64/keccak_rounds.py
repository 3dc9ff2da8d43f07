"""The rounds of Keccak-f[1600] (FIPS 202, section 3), as operations on any kind of register."""

from abc import ABC, abstractmethod

from scheduler import Op

ROUNDS = 24
# Table 2 modulo 64, indexed [y][x].
RHO = (
    (0, 1, 62, 28, 27),
    (36, 44, 6, 55, 20),
    (3, 10, 43, 25, 39),
    (41, 45, 15, 21, 8),
    (18, 2, 61, 56, 14),
)
# A search chose the orders of the rows and of chi's outputs, for few idle slots in scalar code.
ROW_ORDER = (1, 4, 0, 2, 3)
CHI_ORDER = (1, 4, 3, 0, 2)
# The order of theta's lanes D. In steps of two, each from the second on frees a parity's register.
D_ORDER = (2, 4, 1, 3, 0)


def round_constant(index: int) -> int:
    """Algorithms 5 and 6."""
    lfsr, lane = 1, 0
    for t in range(7 * index + 7):
        if t >= 7 * index:
            lane |= (lfsr & 1) << (2 ** (t % 7) - 1)
        lfsr = (lfsr << 1) ^ (0x171 if lfsr & 0x80 else 0)
    return lane


def constant_table() -> list[str]:
    return ["keccak_round_constants:", *(f".quad {round_constant(i):#018x}" for i in range(ROUNDS))]


def assembly_file(name: str, body: list[str]) -> str:
    """The function `name`, in one section with the round constants."""
    lines = [
        f'.section .text.{name}, "ax", %progbits',
        ".balign 64",
        *constant_table(),
        f".global {name}",
        f".type {name}, %function",
        f"{name}:",
        *body,
        "ret",
        f".size {name}, . - {name}",
        '.section .note.GNU-stack, "", %progbits',
    ]
    return "\n".join(line if line.endswith(":") else "    " + line for line in lines)


class Rounds(ABC):
    """Rounds as a list of operations, in their natural order. Lane (x, y) has the index x + 5y."""

    def __init__(self, count: int) -> None:
        self.ops: list[Op] = []
        self.inputs = self.outputs = [Op({}) for _ in range(25)]
        for index in range(count):
            self.outputs = self.chi_iota(self.theta_rho_pi(self.outputs), index)

    def add(self, forms: dict[str, str], *operands: Op) -> Op:
        self.ops.append(Op(forms, operands))
        return self.ops[-1]

    @abstractmethod
    def logic(self, opcode: str, a: Op, b: Op, left: int = 0) -> Op:
        """Combine `a` with `b` rotated left."""

    @abstractmethod
    def rotate(self, a: Op, left: int) -> Op: ...

    @abstractmethod
    def constant(self, index: int) -> Op: ...

    @abstractmethod
    def folds(self, x: int, y: int) -> bool:
        """Whether rho's rotation of this input of chi is left to chi's operands."""

    def theta_rho_pi(self, lanes: list[Op]) -> dict[int, list[tuple[Op, int]]]:
        """The rows that enter chi, each lane with the rotation still owed to it."""
        top, *others = ROW_ORDER
        c = [lanes[x + 5 * top] for x in range(5)]
        for y in others:
            for x in CHI_ORDER:
                c[x] = self.logic("eor", c[x], lanes[x + 5 * y])
        d = {x: self.logic("eor", c[x - 1], c[(x + 1) % 5], 1) for x in D_ORDER}
        rows: dict[int, list[tuple[Op, int]]] = {y: [] for y in ROW_ORDER}
        for y, row in rows.items():
            for x in range(5):
                column = (x + 3 * y) % 5
                lane, owed = self.logic("eor", lanes[column + 5 * x], d[column]), RHO[x][column]
                if owed and not self.folds(x, y):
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
                lanes[0] = self.logic("eor", lanes[0], self.constant(index))
        return [lanes[i] for i in range(25)]
