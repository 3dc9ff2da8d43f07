"""The docs' table of one library's kernels, with a column for each platform and implementation."""

import re
import statistics
from collections.abc import Sequence

from mupq.base.errors import Failure, quote
from mupq.report import notes
from mupq.report.docs.figures import wrap
from mupq.report.document import markdown
from mupq.report.document.blocks import ABSENT, Cell, Table, significant
from mupq.results import KernelResult, Record

_SIZE = re.compile(r", (\w+ \d{4,})$")
"""Kernels whose names differ only in such an ending share a row."""


def kernels(name: str, records: Sequence[Record]) -> str:
    chosen = [each for each in records if isinstance(each, KernelResult) and each.scheme == name]
    if not chosen:
        raise Failure(f"docs/results/ has no kernels of {quote(name)}")
    columns = {_column(each): each for each in chosen}
    counts: dict[str, dict[tuple[str, str], list[str]]] = {}
    for each in chosen:
        row = counts.setdefault(_SIZE.sub("", each.kernel), {column: [] for column in columns})
        count = each.cycles if each.cycles_source else each.instructions
        mark = "~" * bool(each.timing and each.timing.varied)
        row[_column(each)].append(significant((count or 0) / 1000) + mark)
    sizes = dict.fromkeys(found[1] for each in chosen if (found := _SIZE.search(each.kernel)))
    headings = ["kernel", *(_heading(each, list(columns.values())) for each in columns.values())]
    rows = [
        [Cell(kernel), *(Cell(" / ".join(figures) or ABSENT) for figures in row.values())]
        for kernel, row in counts.items()
    ]
    units = dict.fromkeys(map(_unit, chosen))
    sentences = [
        f"Figures are thousands of {' or '.join(units)} for one call.",
        f"Several in a cell are for {' / '.join(sizes)}.",
        *notes.methods(chosen),
        *_spread(chosen),
    ]
    options = " ".join(dict.fromkeys(f"-p {each.platform}" for each in chosen))
    command = f"./benchmarks.py --kernels {options} --json docs/results/{name}-kernels.json {name}"
    table = markdown.table(Table("", headings, rows, 1))
    return "\n\n".join([wrap(" ".join(sentences)), table, f"```\n{command}\n```"])


def _column(record: Record) -> tuple[str, str]:
    return record.platform, record.implementation


def _unit(record: Record) -> str:
    return notes.unit(record.cycles_source) if record.cycles_source else "instructions"


def _heading(record: Record, columns: Sequence[Record]) -> str:
    """It names the implementation if the platform has several, and the unit unless it is cycles."""
    has_several = sum(each.platform == record.platform for each in columns) > 1
    place = record.platform + f" {record.implementation}" * has_several
    words = [record.cycles_source, None if _unit(record) == "cycles" else _unit(record)]
    return f"{place}, {' '.join(filter(None, words))}"


def _spread(records: Sequence[Record]) -> list[str]:
    """Ticks share a table only if they took turns."""
    timings = [each.timing for each in records if each.timing]
    if len({each.run_id for each in timings}) > 1:
        raise Failure("the host's kernels come from several runs; time them with one command")
    if not timings:
        return []
    spreads = [each.spread for each in timings]
    sizes = f"Its median here is {statistics.median(spreads):.1%}, and its most {max(spreads):.1%}."
    return [notes.SPREAD, sizes, *notes.marks([each for each in records if each.timing])]
