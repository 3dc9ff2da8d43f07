"""Prints Keccak-f[1600] (FIPS 202, section 3) on one state, with AVX-512VL.

    void KeccakF1600_StatePermute(uint64_t *state);
    size_t KeccakF1600_StateAbsorbBlocks(uint64_t *state, const unsigned char *in, size_t rate,
                                         size_t length);

The state and the input are secret. No branch or address depends on them, and no stack is used. A
lane is the low half of a 128-bit register, and stays there from one block to the next.
"""

from keccak_registers import NAMES, permute

from asmgen.emitter import emit, label, phase, symbol
from asmgen.keccak import LANES
from asmgen.keccak_x86 import lanes_of_block, source_file

ARGUMENTS = {"input": "rsi", "rate": "rdx", "remaining": "rcx"}


def load_state() -> None:
    for i in range(LANES):
        emit(f"vmovq xmm{i}, qword ptr [state + {8 * i}]")


def main() -> None:
    with source_file("KeccakF1600_StatePermute", NAMES | ARGUMENTS):
        with symbol("KeccakF1600_StatePermute", "function", alignment=16):
            load_state()
            phase("Join the other function after its last block.")
            emit("xor remaining, remaining")
            emit("mov rate, 1")
            emit("jmp 2f")
        with symbol("KeccakF1600_StateAbsorbBlocks", "function", alignment=16):
            load_state()
            label("1")
            phase("Add a block to the state.")
            emit("sub remaining, rate")
            for i in lanes_of_block("rate", "2f"):
                emit(f"vpxorq xmm{i}, xmm{i}, qword ptr [input + {8 * i}]{{1to2}}")
            label("2")
            permute("xmm")
            phase("Go on to the next block, or store the state.")
            emit("add input, rate")
            emit("cmp remaining, rate")
            emit("jae 1b")
            for i in range(LANES):
                emit(f"vmovq qword ptr [state + {8 * i}], xmm{i}")
            emit("mov rax, remaining")
            emit("ret")


if __name__ == "__main__":
    main()
