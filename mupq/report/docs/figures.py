"""The compact Markdown that the docs show of the project's own results."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from mupq.report import notes
from mupq.report.document import markdown
from mupq.report.document.blocks import ABSENT, Cell, Table, factor, number, significant
from mupq.report.document.charts import OPERATION_TITLES
from mupq.results import gains
from mupq.results.families import Baseline, Family
from mupq.results.runs import Conditions, Run, by_scheme, operations_of, records_of, with_check

WIDTH = 125


def figures(family: Family, runs: Sequence[Run]) -> str:
    """For each core a table, its baselines' sources and its command; then the floor's formula."""
    operations = operations_of(runs)
    names = " / ".join(OPERATION_TITLES[name].lower() for name in operations)
    main = OPERATION_TITLES[_main(runs[0])].lower()
    parts = [
        wrap(
            f"Three figures in a cell are for {names}. A gain is the other code's count divided "
            f"by ours, for {main}. Stack is measured {_where(runs)}, and counts are in millions."
        )
    ]
    if family.floor_statement:
        parts.append(
            wrap(
                f"The floor is calculated, for {main}: the cycles that the products alone would "
                f"take. {family.floor_statement}"
            )
        )
    for group in _by_table(runs):
        records = records_of(group)
        method = notes.method(records[0])
        if records[0].cycles_source == "estimated":
            method += " Estimates are set only against estimates."
        if records[0].timing:
            method += f" {notes.SPREAD}"
        rate = gains.products_per_cycle(group[0])
        floor = [f"The floor is products / {rate}."] if rate and family.floor_statement else []
        sources = dict.fromkeys(
            wrap(f"{each.name}: {each.source}", "- ")
            for run in group
            for each in gains.baselines_of(run)
        )
        parts += [
            f"### {_title(group[0])}",
            wrap(" ".join([method, *floor, *notes.marks(records)])),
            markdown.table(_table(group)),
            *(["\n".join(sources)] if sources else []),
            f"```\n{_command(family, group)}\n```",
        ]
    return "\n\n".join(parts)


def _title(run: Run) -> str:
    timing = next(iter(run.results.values())).timing
    return markdown.escape(f"Host: {timing.cpu}") if timing else run.conditions.core_title


def _where(runs: Sequence[Run]) -> str:
    return "in emulation" + " or on the host" * any(run.conditions.clock for run in runs)


def _quantity(run: Run) -> str:
    """What `Run.count` gives."""
    source = run.conditions.cycles_source
    return notes.quantity(source) if source else "instructions"


def _by_table(runs: Sequence[Run]) -> list[list[Run]]:
    """A run in the large RAM has no bank of its own. It shares the table, and is marked there."""
    groups: dict[Conditions, list[Run]] = {}
    for run in runs:
        groups.setdefault(replace(run.conditions, stack_bank=None), []).append(run)
    return list(groups.values())


def headline(chosen: Sequence[Run], runs: Sequence[Run]) -> str:
    all_cycles = all(_quantity(run).endswith("cycles") for run in chosen)
    rows = []
    for run in chosen:
        main = _main(run)
        over = [
            f"{_gain(run, each, main)} {each.name}{_basis_mark(run, each)}"
            for each in gains.baselines_of(run)
        ]
        cells = [
            run.label,
            f"{run.conditions.core_title}, "
            f"{run.conditions.cycles_source if all_cycles else _quantity(run)}",
            _triple(map(run.count, run.results), _millions),
            _triple(map(run.ram, run.results), lambda value: significant(value / 1024)),
            factor(gains.over_reference(run, runs, main)).text,
            ", ".join(over) or ABSENT,
        ]
        rows.append([Cell(text) for text in cells])
    counts = ("cycles are", "million cycles") if all_cycles else ("counted", "millions")
    headings = ("code", *counts, "RAM, KiB", "over ref", "over baseline")
    triples = dict.fromkeys(" / ".join(run.results) for run in chosen)
    mains = dict.fromkeys(map(_main, chosen))
    note = (
        f"Three figures in a cell are for {', or '.join(triples)}. RAM is stack, static data and "
        f"heap, measured {_where(chosen)}. A gain is the other code's "
        f"{'cycles' if all_cycles else 'count'} divided by ours, for "
        f"{' or '.join(mains)}."
    )
    if any(_basis_mark(run, each) for run in chosen for each in gains.baselines_of(run)):
        note += (
            " A gain marked (instructions) is a ratio of instruction counts, because that "
            "baseline has no cycles like ours."
        )
    note = " ".join([note, *notes.methods([each for each in records_of(chosen) if each.timing])])
    note += " A family's page describes its baselines."
    return f"{markdown.table(Table('', headings, rows, 2))}\n\n{wrap(note)}"


def _table(runs: Sequence[Run]) -> Table:
    operations = operations_of(runs)
    is_timed = runs[0].conditions.clock is not None
    has_floor = any(gains.floor(run, _main(run)) for run in runs)
    rows = []
    for scheme, group in by_scheme(runs).items():
        main, baselines = _main(group[0]), gains.baselines_of(group[0])
        lines = [
            [
                with_check(run.implementation + run.marks, run.conditions.unchecked),
                _triple(map(run.count, operations), _millions),
                *[" / ".join(map(notes.spread, run.results.values()))] * is_timed,
                _triple((each.stack_bytes for each in run.results.values()), _bytes),
                factor(gains.over_reference(run, group, main)).text,
                ", ".join(_gain(run, b, main) + _basis_mark(run, b) for b in baselines) or ABSENT,
            ]
            for run in sorted(group, key=lambda run: run.implementation in gains.REFERENCES)
        ]
        has_cycles = group[0].conditions.cycles_source is not None
        if has_cycles and not all(gains.cycles_compare(group[0], each) for each in baselines):
            lines += [
                _instructions_line(run)
                for run in group
                if run.implementation not in gains.REFERENCES
            ]
        lines += [_baseline_line(group[0], each, operations) for each in baselines]
        floor = _triple([gains.floor(group[0], main)], _millions)
        for n, line in enumerate(lines):
            cells = ["" if n else scheme, *line, *["" if n else floor] * has_floor]
            rows.append([Cell(text) for text in cells])
    counts = [_quantity(runs[0]), *["spread"] * is_timed]
    headings = ["set", "code", *counts, "stack bytes", "over ref", "over baseline"]
    return Table("", headings + ["floor"] * has_floor, rows, 2)


def _gain(run: Run, baseline: Baseline, operation: str) -> str:
    return factor(gains.over_baseline(run, baseline, operation)).text


def _basis_mark(run: Run, baseline: Baseline) -> str:
    """Among cycles, a ratio of anything else must say so."""
    return "" if gains.cycles_compare(run, baseline) else " (instructions)"


def _instructions_line(run: Run) -> list[str]:
    """What stands beside a baseline that has no like cycles."""
    counts = _triple((each.instructions for each in run.results.values()), _millions)
    return [f"{run.implementation} (instructions)", counts, "", "", ""]


def _baseline_line(run: Run, baseline: Baseline, operations: Sequence[str]) -> list[str]:
    by_cycles = gains.cycles_compare(run, baseline)
    counts = baseline.cycles if by_cycles else baseline.instructions
    return [
        f"{baseline.name} ({baseline.cycles_source if by_cycles else 'instructions'})",
        _triple(map(counts.get, operations), _millions),
        _triple(map(baseline.stack.get, operations), _bytes),
        "",
        "",
    ]


def _command(family: Family, runs: Sequence[Run]) -> str:
    sets: dict[str, list[str]] = {}
    for run in runs:
        sets.setdefault(run.implementation, []).append(run.scheme)
    names = []
    for implementation, schemes in sorted(sets.items()):
        if tuple(schemes) == family.sets and all(s.startswith(family.name) for s in schemes):
            names.append(f"'{family.name}*/{implementation}'")
        elif len(schemes) > 1:
            names.append(f"{{{','.join(schemes)}}}/{implementation}")
        else:
            names.append(f"{schemes[0]}/{implementation}")
    results = records_of(runs)
    platform, seeds = runs[0].conditions.platform, max(len(each.samples) for each in results)
    words = [
        f"./benchmarks.py -p {platform}",
        *[f"-i {seeds}"] * (seeds > 1),
        *["--profile"] * any(each.functions for each in results),
        f"--json docs/results/{family.name}-{platform}.json",
        *names,
    ]
    return " \\\n    ".join(
        textwrap.wrap(" ".join(words), WIDTH - 8, break_on_hyphens=False, break_long_words=False)
    )


def _main(run: Run) -> str:
    """The operation on the secret key, which stands for a scheme where there is room for one."""
    return "decaps" if "decaps" in run.results else "sign"


def _triple(values: Iterable[int | None], show: Callable[[int], str]) -> str:
    texts = [ABSENT if value is None else show(value) for value in values]
    return ABSENT if set(texts) == {ABSENT} else " / ".join(texts)


def _millions(value: int) -> str:
    return significant(value / 1e6)


def _bytes(value: int) -> str:
    return number(value).text


def wrap(text: str, bullet: str = "") -> str:
    """A line never starts with a hyphen or a plus and a space, which would begin a list."""
    glued = markdown.escape(text).replace(" - ", "\0- ").replace(" + ", "\0+ ")
    lines = textwrap.wrap(glued, WIDTH - len(bullet), break_on_hyphens=False)
    return bullet + ("\n" + " " * len(bullet)).join(lines).replace("\0", " ")
