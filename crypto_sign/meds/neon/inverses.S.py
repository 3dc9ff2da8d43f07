"""Prints the table `inverses` for public pivots: the inverse of each element, within q/2 of 0."""

PRIMES = [4093, 2039]
SYMBOL = "MEDS_NAME(inverses)"


def centred_inverse(x: int, q: int) -> int:
    return (pow(x, q - 2, q) + q // 2) % q - q // 2


def main() -> None:
    print('#include "sizes.h"')
    print(f"    .section .rodata\n    .global {SYMBOL}\n    .type {SYMBOL}, %object")
    print(f"    .balign 2\n{SYMBOL}:")
    for i, q in enumerate(PRIMES):
        print(f"#{'elif' if i else 'if'} MEDS_Q == {q}")
        for x in range(q):
            print(f"    .hword {centred_inverse(x, q)}")
    print('#else\n#error "add this prime to PRIMES in inverses.S.py"\n#endif')
    print(f"    .size {SYMBOL}, . - {SYMBOL}")
    print('    .section .note.GNU-stack, "", %progbits')


if __name__ == "__main__":
    main()
