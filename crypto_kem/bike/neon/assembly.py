"""What the generators of this folder print around their instructions."""


def function(name: str, body: list[str]) -> list[str]:
    symbol = f"BIKE_NAME({name})"
    return [
        f"    .global {symbol}",
        f"    .type {symbol}, %function",
        "    .balign 16",
        f"{symbol}:",
        *(f"    {line}" for line in body),
        f"    .size {symbol}, . - {symbol}",
    ]


def source_file(macro: str, cases: dict[int, list[str]]) -> str:
    """The code for each value that a set can give the macro."""
    lines = ['#include "layout.h"', "    .text"]
    for i, (value, code) in enumerate(cases.items()):
        lines += [f"#{'elif' if i else 'if'} {macro} == {value}", *code]
    lines += ["#else", f'#error "the generator does not know this {macro}"', "#endif"]
    return "\n".join([*lines, '    .section .note.GNU-stack, "", %progbits'])
