"""Prints the table of keep_lanes.h. Row m holds the byte indices that move to the front those
16-bit lanes i for which bit i of m is set."""

from asmgen.aarch64 import VECTOR_BYTES
from asmgen.emitter import emit, mark_stack_not_executable, symbol

LANES = 8
NAME = "pqc_keep_lanes_table"


def main() -> None:
    emit(f'.section .rodata.{NAME}, "a"')
    with symbol(NAME, "object", alignment=VECTOR_BYTES):
        for mask in range(1 << LANES):
            kept = [byte for byte in range(VECTOR_BYTES) if mask >> byte // 2 & 1]
            emit(".byte " + ", ".join(map(str, kept + [0] * (VECTOR_BYTES - len(kept)))))
    mark_stack_not_executable()


if __name__ == "__main__":
    main()
