"""Keccak-f[1600] on one state in the general registers.

Lanes are plain words, and all 24 rounds are unrolled, so that the state and its temporaries have
all 31 registers.

The core dispatches three instructions a cycle, but only two to its simple pipes (I). The third
must go to the pipe for rotated operands (M). So some of rho's rotations are folded into chi's
operands, which saves them, and the others go to whichever pipe has room. The rounds are written
in their natural order, and a list scheduler deals them out as I, I, M.
"""

from keccak_rounds import ROUNDS, ROW_ORDER, Rounds
from scheduler import Op, Scheduler

# For each row, the inputs of chi whose rotation is folded. Two neighbours at most, so that every
# output has an operand that needs no rotation.
FOLDED = {0: (4, 0), 1: (2, 3), 2: (3, 4), 3: (2, 3), 4: ()}

# The frame starts with x19 to x30, the state's address, and x18.
FRAME = 112
STATE_SLOT = 96
_PAIRS = [f"x{n}, x{n + 1}, [sp, #{8 * (n - 19)}]" for n in range(19, 31, 2)]
SAVE = [*(f"stp {pair}" for pair in _PAIRS), f"stp x0, x18, [sp, #{STATE_SLOT}]"]
RESTORE = [*(f"ldp {pair}" for pair in _PAIRS), f"ldr x18, [sp, #{STATE_SLOT + 8}]"]


class ScalarRounds(Rounds):
    def logic(self, opcode: str, a: Op, b: Op, left: int = 0) -> Op:
        text = opcode + " {0}, {1}, {2}"
        return self.add({"M": f"{text}, ror #{-left % 64}"} if left % 64 else {"I": text}, a, b)

    def rotate(self, a: Op, left: int) -> Op:
        count = f"#{64 - left}"
        return self.add({"M": "eor {0}, xzr, {1}, ror " + count, "I": "ror {0}, {1}, " + count}, a)

    def constant(self, index: int) -> Op:
        return self.add({"memory": f"ldr {{0}}, keccak_round_constants + {8 * index}"})

    def folds(self, x: int, y: int) -> bool:
        return x in FOLDED[y]


def permute() -> list[str]:
    """Permutes the state whose address is both in x0 and in the frame."""
    rounds = ScalarRounds(ROUNDS)
    pointer = rounds.add({"memory": f"ldr {{0}}, [sp, #{STATE_SLOT}]"})
    for y in ROW_ORDER:
        for i in range(5 * y, 5 * y + 5):
            rounds.add({"memory": f"str {{1}}, [{{2}}, #{8 * i}]"}, rounds.outputs[i], pointer)
    inputs = {op: f"x{i + 1}" for i, op in enumerate(rounds.inputs)}
    return [
        *(f"ldp x{i + 1}, x{i + 2}, [x0, #{8 * i}]" for i in range(0, 24, 2)),
        "ldr x25, [x0, #192]",
        *Scheduler(rounds.ops, inputs, ["x0", *(f"x{i}" for i in range(26, 31))]).lines(),
    ]
