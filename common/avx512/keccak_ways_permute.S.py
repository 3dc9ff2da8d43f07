"""Prints Keccak-f[1600] on the eight states of keccak_ways.h, or on the first two, with AVX-512.

    void keccak_ways_permute(keccak_ways *states);
    void keccak_ways_permute_pair(keccak_ways *states);

The states are secret. No branch or address depends on them, and no stack is used.
"""

from keccak_registers import NAMES, permute

from asmgen.emitter import emit, symbol
from asmgen.keccak import LANES
from asmgen.keccak_x86 import source_file

LANE_BYTES = 64


def main() -> None:
    with source_file("keccak_ways_permute", NAMES):
        for name, kind in (("keccak_ways_permute", "zmm"), ("keccak_ways_permute_pair", "xmm")):
            with symbol(name, "function", alignment=16):
                for i in range(LANES):
                    emit(f"vmovdqu64 {kind}{i}, [state + {LANE_BYTES * i}]")
                permute(kind)
                for i in range(LANES):
                    emit(f"vmovdqu64 [state + {LANE_BYTES * i}], {kind}{i}")
                emit("vzeroupper")
                emit("ret")


if __name__ == "__main__":
    main()
