"""Reads an image's DWARF line table."""

import bisect
import itertools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile


def places(elf: Path, addresses: Sequence[int]) -> dict[int, tuple[str, str]]:
    """The file and line of each of the sorted addresses that has one."""
    found: dict[int, tuple[str, str]] = {}
    if not addresses:
        return found
    with elf.open("rb") as stream:
        dwarf: Any = ELFFile(stream).get_dwarf_info()
        for program in filter(None, map(dwarf.line_program_for_CU, dwarf.iter_CUs())):
            rows = [entry.state for entry in program.get_entries() if entry.state]
            start = None
            for row, following in itertools.pairwise(rows):
                start = row.address if start is None else start
                if row.end_sequence:
                    start = None
                elif start and row.line:  # The linker leaves the code that it drops at address 0.
                    first = bisect.bisect_left(addresses, row.address)
                    last = bisect.bisect_left(addresses, following.address)
                    for address in addresses[first:last]:
                        found[address] = (_file(program, row.file), str(row.line))
    return found


def _file(program: Any, number: int) -> str:
    """DWARF 5 counts from 0. Earlier versions count from 1, with 0 for the compiler's folder."""
    first = 0 if program["version"] >= 5 else 1
    entry = program["file_entry"][number - first]
    index = entry.dir_index - first
    folder = program["include_directory"][index] if index >= 0 else b""
    return os.fsdecode(os.path.join(folder, entry.name))
