"""Print Keccak-f[1600] on four states at once, for the Cortex-A72, without SHA-3 instructions.

    void KeccakF1600x4_StatePermute(keccakx4_state *states);

shake256x4.h gives the layout. The states are secret; no branch or address depends on them, and
they are never put on the stack, of which 288 bytes are used.

Two states lie side by side in the vector registers. Alone they would be slower than scalar code,
since the vector pipes finish 1.5 instructions a cycle and a rotation takes two. But they need
fewer instructions a state, and scalar code can fill the rest of the three dispatch slots. So the
body deals 12 vector rounds evenly among the instructions of one scalar permutation, and runs
twice. The loop halves the code, so that it leaves most of the instruction cache to its caller.
"""

import keccak_scalar
from keccak_rounds import ROUNDS, Rounds, assembly_file
from scheduler import Op, Scheduler

TURNS = 2
TURN_ROUNDS = ROUNDS // TURNS
LANES = 25
SPARE = [str(n) for n in range(LANES, 32)]

# keccakx4_state: the scalar states, each padded to 16 bytes, and then the pair.
SINGLE_BYTES = 8 * (LANES + 1)

# The frame goes on from the scalar code's. That leaves no general register to point at the vector
# rounds' constants, so each turn copies its own into the frame.
SAVED_VECTORS = keccak_scalar.FRAME
CONSTANTS = SAVED_VECTORS + 64
NEXT_CONSTANTS = CONSTANTS + 8 * TURN_ROUNDS
FRAME = NEXT_CONSTANTS + 16


class VectorRounds(Rounds):
    """Registers are named by their numbers alone."""

    def either_pipe(self, text: str, *operands: Op) -> Op:
        return self.add({"F0": text, "F1": text}, *operands)

    def logic(self, opcode: str, a: Op, b: Op, left: int = 0) -> Op:
        rotated = self.rotate(b, left) if left else b
        return self.either_pipe(opcode + " v{0}.16b, v{1}.16b, v{2}.16b", a, rotated)

    def rotate(self, a: Op, left: int) -> Op:
        """Only F1 shifts, and usra holds it for half as long as sri."""
        if left == 1:
            high = self.either_pipe("add v{0}.2d, v{1}.2d, v{1}.2d", a)
        else:
            high = self.add({"F1": f"shl v{{0}}.2d, v{{1}}.2d, #{left}"}, a)
        return self.add({"F1": f"usra v{{0}}.2d, v{{1}}.2d, #{64 - left}"}, a, high)

    def constant(self, index: int) -> Op:
        word = self.add({"memory": f"ldr d{{0}}, [sp, #{CONSTANTS + 8 * index}]"})
        return self.either_pipe("dup v{0}.2d, v{1}.d[0]", word)

    def folds(self, x: int, y: int) -> bool:
        return False


def move_home(places: list[str]) -> list[str]:
    """Moves each lane i from the register places[i] to the register i."""
    away = {str(i): place for i, place in enumerate(places) if place != str(i)}
    lines = []
    while away:
        target = next((home for home in away if home not in away.values()), None)
        if target is None:  # only cycles are left, so every spare register is free
            home = next(iter(away))
            target, source, away[home] = SPARE[0], away[home], SPARE[0]
        else:
            source = away.pop(target)
        lines.append(f"mov v{target}.16b, v{source}.16b")
    return lines


def vector_turn() -> list[str]:
    rounds = VectorRounds(TURN_ROUNDS)
    inputs = {op: str(i) for i, op in enumerate(rounds.inputs)}
    scheduler = Scheduler(rounds.ops, inputs, SPARE, kept=rounds.outputs)
    lines = list(scheduler.lines())
    return lines + move_home([scheduler.register[op] for op in rounds.outputs])


def interleave(*streams: list[str]) -> list[str]:
    placed = [(i / len(lines), line) for lines in streams for i, line in enumerate(lines)]
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


def access_pair(opcode: str, offset: int) -> list[str]:
    return [f"{opcode} q{i}, [x0, #{offset + 16 * i}]" for i in range(LANES)]


def main() -> None:
    saved = [f"d{n}, d{n + 1}, [sp, #{SAVED_VECTORS + 8 * (n - 8)}]" for n in range(8, 16, 2)]
    chunks = list(enumerate(SPARE[: TURN_ROUNDS // 2]))
    body = [
        f"sub sp, sp, #{FRAME}",
        *(f"stp {pair}" for pair in saved),
        *interleave(keccak_scalar.SAVE, access_pair("ldr", TURNS * SINGLE_BYTES)),
        "adr x1, keccak_round_constants",
        "1:",
        *(f"ldr q{spare}, [x1, #{16 * i}]" for i, spare in chunks),
        f"add x1, x1, #{8 * TURN_ROUNDS}",
        f"str x1, [sp, #{NEXT_CONSTANTS}]",
        *(f"str q{spare}, [sp, #{CONSTANTS + 16 * i}]" for i, spare in chunks),
        *interleave(keccak_scalar.permute(), vector_turn()),
        f"ldr x0, [sp, #{keccak_scalar.STATE_SLOT}]",
        f"ldr x1, [sp, #{NEXT_CONSTANTS}]",
        f"add x0, x0, #{SINGLE_BYTES}",
        f"str x0, [sp, #{keccak_scalar.STATE_SLOT}]",
        f"adr x2, keccak_round_constants + {8 * ROUNDS}",
        "cmp x1, x2",
        "b.ne 1b",
        *interleave(access_pair("str", 0), keccak_scalar.RESTORE),
        *(f"ldp {pair}" for pair in saved),
        f"add sp, sp, #{FRAME}",
    ]
    print(assembly_file("KeccakF1600x4_StatePermute", body))


if __name__ == "__main__":
    main()
