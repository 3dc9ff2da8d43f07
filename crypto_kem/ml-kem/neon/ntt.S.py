"""Prints ntt() and gammas of ntt.h, and inverse_ntt() of ../kernels.h. asmgen/neon_ntt.py explains
the method, and proves the bounds."""

from asmgen.aarch64 import VECTOR_BYTES
from asmgen.emitter import emit, include, mark_stack_not_executable, require, symbol
from asmgen.neon_ntt import N, Ring, print_transform

RING = Ring(q=3329, root=17, layers=7, bits=16)
NTT_BOUND, DOT_BOUND = 18290, 10810


def print_gammas() -> None:
    """The last layer's twiddle z splits X^4 - z^2 into X^2 - z and X^2 + z."""
    twiddles = [RING.twiddle(place, 2) for place in range(0, N, 4)]
    pairs = [RING.barrett_pair(sign * z) for z in twiddles for sign in (1, -1)]
    emit('.section .rodata.gammas, "a"')
    with symbol("gammas", "object", alignment=VECTOR_BYTES):
        for column in zip(*pairs, strict=True):
            for start in range(0, len(column), RING.lanes):
                RING.print_vector(list(column[start : start + RING.lanes]))


def main() -> None:
    include("ntt.h")
    print("#define inverse_ntt MLKEM_NAME(inverse_ntt)")
    require(
        f"MLKEM_NTT_BOUND >= {NTT_BOUND} && MLKEM_DOT_BOUND <= {DOT_BOUND}"
        f" && MLKEM_INVERSE_BOUND >= {RING.q}",
        "backend.h states bounds that ntt.S.py does not prove",
    )
    print_transform("ntt", RING, (RING.q, NTT_BOUND))
    print_transform("inverse_ntt", RING, (DOT_BOUND, RING.q), scale=1 << 16)
    print_gammas()
    mark_stack_not_executable()


if __name__ == "__main__":
    main()
