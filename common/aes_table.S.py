"""Print pqc_aes_table of aes_lookup.h, from the definitions in FIPS 197, for any core."""


def xtime(element: int) -> int:
    return element << 1 ^ (0x11B if element & 0x80 else 0)


def sbox() -> list[int]:
    """Section 5.1.1. x + 1 generates the 255 units, so its powers i and -i are inverses."""
    powers = [1]
    while len(powers) < 255:
        powers.append(powers[-1] ^ xtime(powers[-1]))
    inverses = [0] + [powers[-powers.index(element)] for element in range(1, 256)]
    shifts = [b ^ b << 1 ^ b << 2 ^ b << 3 ^ b << 4 for b in inverses]
    return [(wide ^ wide >> 8 ^ 0x63) & 0xFF for wide in shifts]


def main() -> None:
    print('    .section .rodata.pqc_aes_table, "a"')
    print("    .global pqc_aes_table")
    print("    .hidden pqc_aes_table")
    print("    .type pqc_aes_table, %object")
    print("    .balign 4")
    print("pqc_aes_table:")
    for s in sbox():
        print(f"    .byte {xtime(s)}, {s}, {s}, {xtime(s) ^ s}")
    print("    .size pqc_aes_table, . - pqc_aes_table")
    print("#ifndef __arm__")
    print('    .section .note.GNU-stack, "", %progbits')
    print("#endif")


if __name__ == "__main__":
    main()
