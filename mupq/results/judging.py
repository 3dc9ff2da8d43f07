"""Whether new results pass, when they are held against old ones."""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from fractions import Fraction
from pathlib import Path

from mupq.base.errors import UsageError, quote, suggestion
from mupq.results import Record, load
from mupq.results.comparison import Change, Comparison, Pair, compare
from mupq.results.pqm4.table_file import is_table_file, read_table_files
from mupq.results.pqm4.tabled import records_of


@dataclass(frozen=True)
class Rules:
    thresholds: Mapping[str, Fraction]
    """For each figure, the growth in percent that still passes."""
    allow_missing: bool
    allow_unlike: bool


@dataclass(frozen=True)
class Request:
    old: Path
    new: Path
    names: Sequence[str]
    """Globs of SCHEME or SCHEME/IMPL. With none, everything is compared."""
    rules: Rules


class Verdict(enum.StrEnum):
    """On one figure that changed. Those in capitals fail."""

    BETTER = "better"
    WITHIN = "within"
    NOISE = "noise"
    WORSE = "WORSE"
    GAINED = "gained"
    LOST = "LOST"
    UNLIKE = "unlike"


@dataclass(frozen=True)
class Judgement:
    comparison: Comparison
    verdicts: Sequence[tuple[Pair, Change, Verdict]]
    judged: int
    """How many pairs were held to the thresholds."""
    missing: int
    unlike: int
    """These two count the records that fail for that reason, which the rules may allow."""
    damaged: Sequence[str]
    """A line for each file that could not be read."""

    def count(self, verdict: Verdict) -> int:
        return sum(each is verdict for _, _, each in self.verdicts)

    @property
    def passed(self) -> bool:
        failed_figures = self.count(Verdict.WORSE) + self.count(Verdict.LOST)
        faults = (failed_figures, self.missing, self.unlike, self.damaged)
        return self.judged > 0 and not any(faults)


def judge(request: Request) -> Judgement:
    (old, old_damage), (new, new_damage) = _load(request.old), _load(request.new)
    for name in request.names:
        if not _named(old + new, [name]):
            known = {each.scheme for each in old + new}
            raise UsageError(f"no result is of {quote(name)}; {suggestion(name, known)}")
    comparison = compare(_named(old, request.names), _named(new, request.names))
    pairs, rules = comparison.pairs, request.rules

    def is_judged(pair: Pair) -> bool:
        return pair.same_platform and (rules.allow_unlike or not pair.unlikeness())

    judged = sum(map(is_judged, pairs))
    elsewhere = sum(not pair.same_platform for pair in pairs)
    return Judgement(
        comparison,
        verdicts=[
            (pair, change, _verdict(pair, change, rules) if is_judged(pair) else Verdict.UNLIKE)
            for pair in pairs
            for change in pair.changes()
        ],
        judged=judged,
        missing=0 if rules.allow_missing else len(comparison.missing) + elsewhere,
        unlike=len(pairs) - judged - elsewhere,
        damaged=old_damage + new_damage,
    )


def _load(path: Path) -> tuple[list[Record], list[str]]:
    records: list[Record]
    if is_table_file(path):
        entries, problems = read_table_files([path])
        records = list(records_of(entries))
    else:
        records, problems = load([path])
    if problems and not path.is_dir():
        raise UsageError(f"cannot read {problems[0]}")
    return records, problems


def _named(records: Sequence[Record], names: Sequence[str]) -> list[Record]:
    patterns = [name if "/" in name else f"{name}/*" for name in names or ["*"]]
    return [
        each
        for each in records
        if any(fnmatchcase(f"{each.scheme}/{each.implementation}", glob) for glob in patterns)
    ]


def _verdict(pair: Pair, change: Change, rules: Rules) -> Verdict:
    if change.old is None or change.new is None:
        return Verdict.LOST if change.new is None else Verdict.GAINED
    growth = change.new - change.old
    allowed = change.old * rules.thresholds[change.figure] / 100
    noise = Fraction(pair.noise if change.figure == "cycles" else 0)
    if growth > allowed + noise:
        return Verdict.WORSE
    if growth < -noise:
        return Verdict.BETTER
    return Verdict.WITHIN if abs(growth) <= allowed else Verdict.NOISE
