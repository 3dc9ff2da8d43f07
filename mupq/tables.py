"""Tables for the terminal. Cells are never wrapped or cut, whatever its width."""

from collections.abc import Sequence
from pathlib import Path

from mupq import ROOT
from mupq.results import Result

_RESULT_HEADINGS = ("scheme", "impl", "operation", "instructions", "hashing")
_MEMORY_HEADINGS = ("stack", "static", "heap", "code")


def table(headings: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """The first `text_columns` are set to the left, and the others, numbers, to the right."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if n < text_columns else cell.rjust(width)
            for n, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in (headings, rule, *rows)
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def scheme_cell(scheme: str, root: Path) -> str:
    return scheme if root == ROOT else f"{scheme} ({root})"


def results_table(results: Sequence[Result]) -> str:
    """The figures of one command, and how they were come by."""
    seeds = len(results[0].samples)
    headings = ["platform", *_RESULT_HEADINGS, *_MEMORY_HEADINGS]
    rows = [_result_row(result) for result in results]
    if seeds > 1:
        headings += ["min instr.", "max instr."]
        for row, result in zip(rows, results, strict=True):
            row += [_number(result.instructions_min), _number(result.instructions_max)]

    notes = [f"Memory is in bytes. {counted(seeds, 'seed')}: median instructions, peak memory."]
    if any(result.emulator for result in results):
        notes.append("Measured in QEMU, not on hardware. Instructions are not cycles.")
    if not all(result.emulator for result in results):
        notes.append("Host rows are measured natively, where instructions are not counted.")
    if any(result.large_ram for result in results):
        notes.append("* Too big for the NUCLEO-L4R5ZI's RAM; measured in the large RAM.")
    return "\n".join([table(headings, rows, text_columns=4), "", *notes])


def _result_row(result: Result) -> list[str]:
    memory = (result.stack_bytes, result.static_bytes, result.heap_bytes, result.code_bytes)
    return [
        result.platform,
        scheme_cell(result.scheme, Path(result.root) if result.root else ROOT),
        result.implementation + ("*" if result.large_ram else ""),
        result.operation,
        _number(result.instructions),
        "-" if result.hashing_share is None else f"{result.hashing_share:.1%}",
        *map(_number, memory),
    ]


def _number(value: int | None) -> str:
    return "-" if value is None else f"{value:,}"
