"""Prints Keccak-f[1600] (FIPS 202, section 3) for the Cortex-M4.

    void KeccakF1600_StatePermute(uint64_t *state);

The state is secret. No branch or address depends on it, and its copies in the stack frame and the
FPU are wiped. The stack holds FRAME_BYTES, 10 core registers and 4 FPU registers, which makes
FRAME_BYTES + 56 bytes. It need only be word-aligned.

keccak_steps.py explains the rounds.
"""

from keccak_steps import NAMES, Round, all_but_the_last_round, constant_table, leave
from keccak_words import FRAME_BYTES

from asmgen import thumb
from asmgen.emitter import emit, named, phase, symbol
from asmgen.keccak import ROUNDS

NAME = "KeccakF1600_StatePermute"


def permute() -> None:
    all_but_the_last_round(target="r0")
    Round(ROUNDS - 1).emit()

    phase("Wipe the frame, and then the FPU's copies of the state with the frame's zeros.")
    emit("movs zero, #0")
    for offset in range(0, FRAME_BYTES, 4):
        emit(f"str zero, [sp, #{offset}]")
    emit("vldmia sp, {s5-s15}")
    leave()


def main() -> None:
    thumb.section(NAME)
    constant_table()
    with named(NAMES), symbol(NAME, "function"):
        permute()


if __name__ == "__main__":
    main()
