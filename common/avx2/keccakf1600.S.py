"""Prints Keccak-f[1600] (FIPS 202, section 3) on one state in x86-64's general registers, with BMI.

    void KeccakF1600_StatePermute(uint64_t *state);
    size_t KeccakF1600_StateAbsorbBlocks(uint64_t *state, const unsigned char *in, size_t rate,
                                         size_t length);

The state and the input are secret. No branch or address depends on them. The functions use 496
bytes of stack, and wipe the copies that they keep there. keccak_buffers.py explains the method.
"""

from keccak_buffers import TEMPORARY, B, C, D, Rounds

from asmgen.emitter import emit, label, phase, symbol
from asmgen.keccak import LANES
from asmgen.keccak_x86 import CONSTANTS, lanes_of_block, source_file

PRESERVED = ["rbx", "rbp", "r12", "r13", "r14", "r15"]

# The rounds take all 15 registers, and still lack one for D[0]. That lies in the frame, as do the
# two buffers and the arguments. Addressing the buffers from rsp saves a register.
SLOTS = [f"qword ptr [rsp + {8 * i}]" for i in range(2 * LANES + 6)]
STATE, OTHER = SLOTS[:LANES], SLOTS[LANES : 2 * LANES]
SPILLED_D, NEXT_CONSTANT, HOME, INPUT, RATE, LEFT = SLOTS[2 * LANES :]
FRAME_BYTES = 8 * len(SLOTS)
SECRET_BYTES = 8 * (2 * LANES + 1)

NAMES = {
    TEMPORARY: "rax",
    **dict(zip(B, ["rdi", "rsi", "rdx", "rcx", "rbx"], strict=True)),
    **dict(zip(C, ["r8", "r9", "r10", "r11", "r12"], strict=True)),
    **dict(zip(D, [SPILLED_D, "rbp", "r13", "r14", "r15"], strict=True)),
    # The arguments share the registers of B, which are free outside the rounds.
    "state": "rdi",
    "input": "rsi",
    "rate": "rdx",
    "remaining": "rcx",
}


class ScalarRounds(Rounds):
    def move(self, target: str, source: str) -> None:
        emit(f"mov {target}, {source}")

    def xor(self, target: str, a: str, b: str) -> None:
        if target != a:
            self.move(target, b)
        emit(f"xor {target}, {b if target == a else a}")

    def and_not(self, target: str, inverted: str, plain: str) -> None:
        emit(f"andn {target}, {inverted}, {plain}")

    def rotate(self, target: str, source: str, left: int) -> None:
        emit(f"rorx {target}, {source}, {64 - left}")

    def iota(self, target: str, index: int) -> None:
        self.move(TEMPORARY, NEXT_CONSTANT)
        emit(f"xor {target}, [{TEMPORARY} + {8 * index}]", "iota")
        if index == 1:
            emit(f"add {TEMPORARY}, 16")
            self.move(NEXT_CONSTANT, TEMPORARY)

    def theta_d(self, x: int, target: str) -> None:
        super().theta_d(x, target if x else TEMPORARY)
        if x == 0:
            self.move(target, TEMPORARY)


def enter() -> None:
    phase("Save the caller's registers, copy the state to the frame, and sum its parities.")
    for register in PRESERVED:
        emit(f"push {register}")
    emit(f"sub rsp, {FRAME_BYTES}")
    emit(f"mov {HOME}, state")
    for i, slot in enumerate(STATE):
        lane = C[i] if i < 5 else TEMPORARY
        emit(f"mov {lane}, [state + {8 * i}]")
        emit(f"mov {slot}, {lane}")
        if i >= 5:
            emit(f"xor {C[i % 5]}, {lane}")
    emit(f"mov {RATE}, rate")


def absorb_block() -> None:
    phase("Add a block to the state and to its parities. A rate of 0 stands for no input.")
    emit("test rate, rate")
    emit("jz 2f")
    for i in lanes_of_block("rate", "2f"):
        emit(f"mov {TEMPORARY}, [input + {8 * i}]")
        emit(f"xor {C[i % 5]}, {TEMPORARY}")
        emit(f"xor {TEMPORARY}, {STATE[i]}")
        emit(f"mov {STATE[i]}, {TEMPORARY}")
    label("2")
    emit("add input, rate")
    emit("sub remaining, rate")
    emit(f"mov {INPUT}, input")
    emit(f"mov {LEFT}, remaining")


def permute() -> None:
    emit(f"lea {TEMPORARY}, [rip + {CONSTANTS}]")
    emit(f"mov {NEXT_CONSTANT}, {TEMPORARY}")
    label("3", alignment=32)
    ScalarRounds().two_rounds(STATE, OTHER)
    emit(f"test {NEXT_CONSTANT}, 255")
    emit("jnz 3b")


def leave() -> None:
    phase("Copy the state back, wipe the frame, and restore the caller's registers.")
    emit(f"mov state, {HOME}")
    for i, slot in enumerate(STATE):
        emit(f"mov {TEMPORARY}, {slot}")
        emit(f"mov [state + {8 * i}], {TEMPORARY}")
    emit("vpxor xmm0, xmm0, xmm0")
    for offset in range(0, SECRET_BYTES, 32):
        emit(f"vmovdqu [rsp + {offset}], ymm0")
    emit("vzeroupper")
    emit("mov rax, remaining")
    for parity in C:
        emit(f"xor {parity}, {parity}", "a compiler may push it, only to align the stack")
    emit(f"add rsp, {FRAME_BYTES}")
    for register in reversed(PRESERVED):
        emit(f"pop {register}")
    emit("ret")


def main() -> None:
    with source_file("KeccakF1600_StatePermute", NAMES):
        with symbol("KeccakF1600_StatePermute", "function", alignment=16):
            emit("xor rate, rate")
            emit("xor remaining, remaining")
            emit("jmp 0f")
        with symbol("KeccakF1600_StateAbsorbBlocks", "function", alignment=16):
            label("0")
            enter()
            label("1")
            absorb_block()
            permute()
            phase("Go on to the next block.")
            emit(f"mov input, {INPUT}")
            emit(f"mov rate, {RATE}")
            emit(f"mov remaining, {LEFT}")
            emit(f"lea {TEMPORARY}, [rate - 1]", "a rate of 0 wraps round, and ends the loop")
            emit(f"cmp remaining, {TEMPORARY}")
            emit("ja 1b")
            leave()


if __name__ == "__main__":
    main()
