"""From the text of an ACVP file to its groups of tests. A damaged test is an error."""

import json
import re
from collections.abc import Iterable

from mupq.base import limits
from mupq.base.errors import UsageError, quote
from mupq.vectors.acvp.cases import Group, VectorSet
from mupq.vectors.acvp.fields import Fields
from mupq.vectors.acvp.modes import MODES, PRIMITIVES, read_test

JSON_START = re.compile(r"\s*(\{|\[\s*(\{|\]?$))")
"""Matches the first line of JSON, but not a heading such as [ML-KEM] in a .rsp file."""


def parse_acvp(lines: Iterable[str], source: str) -> VectorSet:
    document = _load(lines, source)
    # ACVP's server wraps a vector set in a list, after an object that gives the protocol's version.
    parts = document if isinstance(document, list) else [document]
    tops = [
        Fields(source, each) for each in parts if isinstance(each, dict) and "testGroups" in each
    ]
    if not tops:
        raise UsageError(
            f"{source} is JSON, but no ACVP file: it has no testGroups. "
            "Give an internalProjection.json, or write each test as lines FIELD = VALUE"
        )
    groups = [group for top in tops for group in _groups(top) if group.tests]
    if not groups:
        raise UsageError(f"{source} holds no test")
    return VectorSet(source, groups)


def _load(lines: Iterable[str], source: str) -> object:
    kept, room = [], limits.MAX_JSON_BYTES
    for line in lines:
        kept.append(line)
        if (room := room - len(line) - 1) < 0:
            limit = limits.size_text(limits.MAX_JSON_BYTES)
            raise limits.TooLarge(f"it is over the limit of {limit}")
    try:
        return json.loads("\n".join(kept), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{source} is damaged JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Keeping only the last of two members could drop tests or change a verdict unseen."""
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise ValueError(f"{quote(name)} is given twice in one object")
        members[name] = value
    return members


def _groups(top: Fields) -> list[Group]:
    top.expect("algorithm")
    algorithm, mode = top.get("algorithm", str), top.get("mode", str, "")
    if (algorithm, mode) not in MODES:
        known = ", ".join(map(" ".join, MODES))
        raise top.error(
            f"it tests {quote(f'{algorithm} {mode}'.strip())}, which is none of {known}"
        )
    groups = []
    for group in top.children("testGroups", "tgId"):
        group.expect("parameterSet")
        tests = [
            read_test(test, MODES[algorithm, mode]) for test in group.children("tests", "tcId")
        ]
        groups.append(Group(group.get("parameterSet", str), PRIMITIVES[algorithm], tests))
    return groups
