"""Prints ntt() and inverse_ntt() of ../kernels.h. asmgen/neon_ntt.py explains the method, and
proves the bounds."""

from asmgen.emitter import include, mark_stack_not_executable
from asmgen.neon_ntt import Ring, print_transform

RING = Ring(q=8380417, root=1753, layers=8, bits=32)

# Those of ../kernels.h.
HAT_BOUND, PRODUCT_BOUND, PLAIN_BOUND = 9 * RING.q, 1 << 27, 3 * (RING.q // 4)


def main() -> None:
    include("kernels.h")
    print_transform("ntt", RING, (RING.q, HAT_BOUND - 1))
    print_transform("inverse_ntt", RING, (PRODUCT_BOUND, PLAIN_BOUND), scale=1 << 32)
    mark_stack_not_executable()


if __name__ == "__main__":
    main()
