"""The file of --kat, which is ACVP's JSON or a file of records."""

from itertools import chain
from pathlib import Path

from mupq.vectors import kat
from mupq.vectors.acvp.cases import VectorSet
from mupq.vectors.acvp.reader import JSON_START, parse_acvp
from mupq.vectors.record import Record


def read_given(path: Path) -> list[Record] | VectorSet:
    """The file is opened once, since it may be a pipe."""
    with kat.lines_of(path, str(path)) as lines:
        opening = []
        for line in lines:
            opening.append(line)
            if line.strip():
                break
        parse = parse_acvp if opening and JSON_START.match(opening[-1]) else kat.parse_records
        return parse(chain(opening, lines), str(path))
