"""The files that an export adds to the sources."""

import re
from collections.abc import Mapping
from pathlib import Path

from mupq import ROOT


def read(name: str) -> bytes:
    return (Path(__file__).parent / "templates" / name).read_bytes()


def fill(name: str, values: Mapping[str, str]) -> bytes:
    """Replaces each @NAME@. An empty value takes the space before it along."""

    def replace(field: re.Match[str]) -> str:
        return field[1] + values[field[2]] if values[field[2]] else ""

    return re.sub(r"( ?)@([A-Z_]+)@", replace, read(name).decode()).encode()


def licence() -> bytes:
    return (ROOT / "LICENSE").read_bytes()
