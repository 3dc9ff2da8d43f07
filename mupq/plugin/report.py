"""Reads what the plugin wrote (see output.h)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.errors import Failure


@dataclass(frozen=True)
class Region:
    """One call of a counted function."""

    function: str
    instructions: int
    hashing_instructions: int


def read_report(path: Path, functions: Sequence[str]) -> list[Region]:
    """The regions of a report, or `Failure` unless every one of them can be vouched for."""
    try:
        lines = path.read_text(errors="replace").splitlines()
    except OSError as error:
        raise Failure(f"the counting plugin left no report: {error}") from error
    if lines[-1:] != ["end"]:
        raise Failure("the counting plugin's report is cut short: the emulator did not exit")
    try:
        return [_region(line, functions) for line in lines[:-1]]
    except (ValueError, IndexError) as error:
        raise Failure(f"the counting plugin's report is garbled: {error}") from error


def _region(line: str, functions: Sequence[str]) -> Region:
    match line.split():
        case ["region", index, instructions, hashing]:
            return Region(functions[int(index)], int(instructions), int(hashing))
        case ["unfinished", index]:
            raise Failure(f"{functions[int(index)]} was not seen to return, so it has no count")
        case ["too-deep"]:
            raise Failure("calls nest too deeply for the counting plugin to follow")
    raise ValueError(repr(line))
