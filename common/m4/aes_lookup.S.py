"""Print pqc_aes_lookup_blocks of aes_lookup.h for the Cortex-M4. For public data only.

A round takes the state from one set of four registers to the other, which starts as the round key.
Each column is taken apart into four indices, whose loads form one burst. The barrel shifter turns
the one table into four. The arguments wait in s0-s4, and the stack holds 36 bytes.
"""

from thumb import emit, function, label, load_address

EVEN, ODD = ("r4", "r5", "r6", "r7"), ("r8", "r9", "r10", "r11")
INDICES, KEYS, TABLE = ("r0", "r1", "r2", "r3"), "r12", "lr"
OUT, IN, LEFT, FIRST_KEY, LAST_KEY = (f"s{n}" for n in range(5))


def table_round(source: tuple[str, ...], target: tuple[str, ...], last: bool = False) -> None:
    """The last round has no MixColumns, and reads S(x) from byte 1 of each entry."""
    emit(f"ldmia.w {KEYS}!, {{{', '.join(target)}}}")
    if last:
        emit(f"add.w {TABLE}, {TABLE}, #1")
    for column, word in enumerate(source):
        emit(*(f"ubfx {index}, {word}, #{8 * row}, #8" for row, index in enumerate(INDICES)))
        emit(*(f"ldr{'b' * last}.w {index}, [{TABLE}, {index}, lsl #2]" for index in INDICES))
        for row, index in enumerate(INDICES):
            total = target[(column - row) % 4]
            emit(f"eor.w {total}, {total}, {index}" + (f", ror #{32 - 8 * row}" if row else ""))


def lookup_blocks() -> None:
    emit("push.w {r4-r11, lr}", "ldr.w r4, [sp, #36]", "add.w r4, r3, r4, lsl #4")
    emit(f"vmov {FIRST_KEY}, {LAST_KEY}, r3, r4")
    label(".Lblock")
    emit(*(f"ldr.w {word}, [r1, #{4 * c}]" for c, word in enumerate(EVEN)))
    emit(*(f"ldr.w {word}, [r3, #{4 * c}]" for c, word in enumerate(ODD)))
    emit(f"add.w {KEYS}, r3, #16", f"vmov {OUT}, {IN}, r0, r1", f"vmov {LEFT}, r2")
    emit(*(f"eor.w {word}, {word}, {key}" for word, key in zip(EVEN, ODD, strict=True)))
    load_address(TABLE, "pqc_aes_table")
    emit("b.w .Lodd_round")
    label(".Leven_round")
    table_round(ODD, EVEN)
    label(".Lodd_round")
    table_round(EVEN, ODD)
    emit(f"vmov r0, {LAST_KEY}", f"cmp.w {KEYS}, r0", "bne.w .Leven_round")
    table_round(ODD, EVEN, last=True)
    emit(f"vmov r0, {OUT}", f"vmov r2, {LEFT}")
    emit(*(f"str.w {word}, [r0, #{4 * c}]" for c, word in enumerate(EVEN)))
    emit("subs r2, #1", "it eq", "popeq.w {r4-r11, pc}")
    emit(f"vmov r1, {IN}", f"vmov r3, {FIRST_KEY}", "adds r1, #16", "adds r0, #16", "b.w .Lblock")


if __name__ == "__main__":
    with function("pqc_aes_lookup_blocks"):
        lookup_blocks()
