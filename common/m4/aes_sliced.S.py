"""Print the functions of aes_sliced.h for the Cortex-M4. aes_sliced.c is the plain version.

Between steps the slices are in r0-r7. The S-box is a local subroutine that takes every register
and spills to the FPU; what follows it picks the slices up where it left them. Only the number of
rounds decides a branch, and no secret forms an address or reaches the stack.
"""

import re
from pathlib import Path

from allocator import Code, Step, allocate
from thumb import REGISTERS, emit, function, label, wipe_scratch_registers

STATE = REGISTERS[:8]
SLICES = [f"x{j}" for j in range(8)]
KEYS, LAST_KEY, RETURN, FIRST_SLOT = "s0", "s1", "s2", 3
GATES = {"XOR": "eor", "AND": "and", "OR": "orr", "ANDNOT": "bic"}


def sbox() -> Code:
    """It leaves lr free for the return."""
    circuit = (Path(__file__).parent.parent / "aes_sbox.inc").read_text()
    steps = [
        Step(GATES[gate] + ".w {0}, {1}, {2}", result, (a, b))
        for gate, result, a, b in re.findall(r"^(\w+)\((\w+), (\w+), (\w+)\)$", circuit, re.M)
    ]
    inputs = dict(zip(SLICES, STATE, strict=True))
    code = allocate(steps, inputs, [f"y{j}" for j in range(8)], FIRST_SLOT)
    if "lr" not in code.outputs:
        return code
    spare = next(register for register in REGISTERS if register not in code.outputs)
    outputs = [spare if register == "lr" else register for register in code.outputs]
    return Code([*code.instructions, f"mov.w {spare}, lr"], outputs, code.slots)


SBOX = sbox()
SPARE = [register for register in REGISTERS if register not in SBOX.outputs]
SAVED = f"{{s16-s{max(SBOX.slots - 1, 17)}}}"


class LinearLayer:
    """The steps of a round after the S-box."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def step(self, text: str, *operands: str) -> str:
        self.steps.append(Step(text, f"v{len(self.steps)}", operands))
        return self.steps[-1].result

    def xor(self, left: str, right: str, rotation: int = 0) -> str:
        shifter = f", ror #{rotation}" if rotation else ""
        return self.step("eor.w {0}, {1}, {2}" + shifter, left, right)

    def down(self, value: str, rows: int, round_number: int) -> tuple[str, int]:
        """As down() in C, but the last rotation is left to whoever uses the result."""
        shift = 2 * (rows * round_number % 4)
        if shift:
            wrapping = 0x01010101 * (2**shift - 1)
            far = self.step(f"and.w {{0}}, {{1}}, #{wrapping:#x}", value)
            value = self.xor(self.xor(value, far), far, 24)
        return value, 8 * rows + shift

    def mix_columns(self, round_number: int) -> list[str]:
        top_next = self.down(SLICES[7], 1, round_number)
        top = lower = self.xor(SLICES[7], *top_next)
        mixed = []
        for j, value in enumerate(SLICES):
            following = top_next if j == 7 else self.down(value, 1, round_number)
            total = top if j == 7 else self.xor(value, *following)
            doubled = self.xor(lower, top) if 0x1A >> j & 1 else lower
            mixed.append(
                self.xor(self.xor(doubled, *following), *self.down(total, 2, round_number))
            )
            lower = total
        return mixed

    def add_round_key(self, slices: list[str]) -> list[str]:
        """Loads come in bursts of four, which is what the registers allow."""
        pointer = self.step(f"vmov {{0}}, {KEYS}")
        pointer = self.step(f"add.w {{0}}, {{1}}, #32\n    vmov {KEYS}, {{0}}", pointer)
        sums = []
        for half in (range(4), range(4, 8)):
            keys = [self.step(f"ldr {{0}}, [{{1}}, #{4 * j - 32}]", pointer) for j in half]
            sums += [self.xor(slices[j], key) for j, key in zip(half, keys, strict=True)]
        return sums


def finish_round(registers: list[str], mixing_round: int | None = None) -> None:
    layer = LinearLayer()
    slices = SLICES if mixing_round is None else layer.mix_columns(mixing_round)
    outputs = layer.add_round_key(slices)
    inputs = dict(zip(SLICES, registers, strict=True))
    code = allocate(layer.steps, inputs, outputs, FIRST_SLOT, STATE)
    assert code.slots <= SBOX.slots
    emit(*code.instructions)


def exchange(a: str, b: str, mask: int, shift: int) -> None:
    emit(f"eor.w r12, {a}, {b}, lsr #{shift}" if shift else f"eor.w r12, {a}, {b}")
    emit(
        f"and.w r12, r12, #{mask:#x}", f"eor.w {a}, {a}, r12", f"eor.w {b}, {b}, r12, lsl #{shift}"
    )


def transpose() -> None:
    """In r0-r7, using r12."""
    for step, mask in ((1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F)):
        for i in range(8):
            if i & step:
                exchange(STATE[i], STATE[i - step], mask, step)


def move_blocks(operation: str, base: str) -> None:
    for i, word in enumerate(STATE):
        emit(f"{operation}.w {word}, [{base}, #{16 * (i % 2) + 4 * (i // 2)}]")


def encrypt_pair() -> None:
    emit("push.w {r0, r3-r11, lr}", f"vpush {SAVED}", "mov.w r8, r1", "add.w r3, r2, r3, lsl #5")
    emit(f"vmov {KEYS}, {LAST_KEY}, r2, r3")
    move_blocks("ldr", "r8")
    emit("bl aes_transpose_registers")
    finish_round(STATE)
    label(".Lfour_rounds")
    for round_number in (1, 2, 3, 4):
        emit("bl aes_sbox_registers")
        if round_number % 2 == 0:
            emit(f"vmov {SPARE[0]}, {SPARE[1]}, {KEYS}, {LAST_KEY}")
            emit(f"cmp.w {SPARE[0]}, {SPARE[1]}", "beq.w .Llast_round")
        finish_round(SBOX.outputs, round_number)
    emit("b.w .Lfour_rounds")
    label(".Llast_round")
    finish_round(SBOX.outputs)
    emit("bl aes_transpose_registers", f"vpop {SAVED}", "pop.w {r8, r9}")
    emit("tst.w r9, #2", "beq.w .Lin_place")
    for i in range(4):
        exchange(STATE[i], STATE[i + 4], 0xFF00FF00, 0)
    label(".Lin_place")
    move_blocks("str", "r8")
    wipe_scratch_registers()
    emit("pop.w {r4-r11, pc}")


def main() -> None:
    with function("aes_sbox_registers", exported=False):
        emit(f"vmov {RETURN}, lr", *SBOX.instructions)
        emit(f"vmov lr, {RETURN}", "bx lr")
    with function("aes_transpose_registers", exported=False):
        transpose()
        emit("bx lr")
    with function("pqc_aes_encrypt_pair"):
        encrypt_pair()
    with function("pqc_aes_transpose"):
        emit("push.w {r4-r8, lr}", "mov.w r8, r0", "ldmia.w r0, {r0-r7}")
        emit("bl aes_transpose_registers", "stmia.w r8, {r0-r7}", "pop.w {r4-r8, pc}")
    with function("pqc_aes_substitute"):
        emit("push.w {r0, r4-r11, lr}", f"vpush {SAVED}", "ldmia.w r0, {r0-r7}")
        emit("bl aes_sbox_registers", f"vpop {SAVED}", f"pop.w {{{SPARE[0]}}}")
        emit(*(f"str.w {word}, [{SPARE[0]}, #{4 * j}]" for j, word in enumerate(SBOX.outputs)))
        wipe_scratch_registers()
        emit("pop.w {r4-r11, pc}")


if __name__ == "__main__":
    main()
