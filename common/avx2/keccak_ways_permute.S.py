"""Prints Keccak-f[1600] on the four states of keccak_ways.h, with AVX2.

    void keccak_ways_permute(keccak_ways *states);
    void keccak_ways_permute_pair(keccak_ways *states);

Both names are one function. The states are secret. No branch or address depends on them. The
function uses up to 832 bytes of stack, and wipes the copy that it keeps there. keccak_buffers.py
explains the method.
"""

from keccak_buffers import TEMPORARY, B, C, D, Rounds

from asmgen.emitter import emit, label, phase, symbol
from asmgen.keccak import LANES
from asmgen.keccak_x86 import CONSTANTS, source_file

VECTOR_BYTES = 32
STATE = [f"[states + {VECTOR_BYTES * i}]" for i in range(LANES)]
OTHER = [f"[rsp + {VECTOR_BYTES * i}]" for i in range(LANES)]
NAMES = {name: f"ymm{n}" for n, name in enumerate([*B, *C, *D, TEMPORARY])} | {
    "states": "rdi",
    "constants": "rax",
    "caller_stack": "rdx",
}
# A rotation by whole bytes is one shuffle. Any other takes two shifts and an OR.
SHUFFLED = (8, 56)


class VectorRounds(Rounds):
    def move(self, target: str, source: str) -> None:
        emit(f"vmovdqu {target}, {source}")

    def xor(self, target: str, a: str, b: str) -> None:
        emit(f"vpxor {target}, {a}, {b}")

    def and_not(self, target: str, inverted: str, plain: str) -> None:
        emit(f"vpandn {target}, {inverted}, {plain}")

    def rotate(self, target: str, source: str, left: int) -> None:
        if left in SHUFFLED:
            emit(f"vpshufb {target}, {source}, [rip + rotate_by_{left}]")
            return
        emit(f"vpsrlq {TEMPORARY}, {source}, {64 - left}")
        if left == 1:
            emit(f"vpaddq {target}, {source}, {source}")
        else:
            emit(f"vpsllq {target}, {source}, {left}")
        emit(f"vpor {target}, {target}, {TEMPORARY}")

    def iota(self, target: str, index: int) -> None:
        emit(f"vpbroadcastq {TEMPORARY}, qword ptr [constants + {8 * index}]", "iota")
        self.xor(target, target, TEMPORARY)


def permute() -> None:
    rounds = VectorRounds()
    emit("mov caller_stack, rsp")
    emit(f"sub rsp, {VECTOR_BYTES * LANES}")
    emit(f"and rsp, -{VECTOR_BYTES}")
    emit(f"lea constants, [rip + {CONSTANTS}]")
    rounds.sum_parities(STATE)
    label("1", alignment=32)
    rounds.two_rounds(STATE, OTHER)
    emit("add constants, 16")
    emit("test constants, 255")
    emit("jnz 1b")
    phase("Wipe the second buffer.")
    rounds.xor(TEMPORARY, TEMPORARY, TEMPORARY)
    for lane in OTHER:
        rounds.move(lane, TEMPORARY)
    emit("mov rsp, caller_stack")
    emit("vzeroupper")
    emit("ret")


def main() -> None:
    with source_file("keccak_ways_permute", NAMES):
        with (
            symbol("keccak_ways_permute", "function", alignment=16),
            symbol("keccak_ways_permute_pair", "function"),
        ):
            permute()
        emit(".section .rodata.keccak_ways_permute")
        for left in SHUFFLED:
            label(f"rotate_by_{left}", alignment=VECTOR_BYTES)
            sources = ((i & 8) + (i - left // 8) % 8 for i in range(VECTOR_BYTES))
            emit(".byte " + ", ".join(map(str, sources)))


if __name__ == "__main__":
    main()
