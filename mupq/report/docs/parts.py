"""Filling the marked parts of README.md and of every page under docs/."""

import re
from collections.abc import Sequence
from pathlib import Path

from mupq import ROOT, results
from mupq.base.errors import Failure, quote
from mupq.report.docs import figures, kernels, timing
from mupq.report.docs.accelerator import accelerator
from mupq.report.document import charts, scatter
from mupq.results import families
from mupq.results.records import SIMULATED
from mupq.results.runs import Run, by_conditions, gather
from mupq.results.synthesis import Synthesis

_START = re.compile(r"^<!-- generated:", re.MULTILINE)
_PART = re.compile(
    r"^(<!-- generated:([^>]*)-->\n)(?:(?!<!-- generated:).*\n)*?(<!-- end generated -->)$",
    re.MULTILINE,
)


def stale(tree: Path) -> dict[Path, str]:
    """The files that differ from what the results give, and the text that they should have."""
    records, designs = _load(tree / "docs" / "results")
    runs = gather(records, families.find([ROOT]))
    wanted: dict[Path, str] = {}
    for path in (tree / "README.md", *sorted((tree / "docs").rglob("*.md"))):
        try:
            wanted |= _fill(tree, path, runs, records, designs)
        except Failure as error:
            raise Failure(f"{path}: {error}") from None
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }


def _load(folder: Path) -> tuple[list[results.Record], list[Synthesis]]:
    """In the order of the files' names, since a checkout does not keep their times."""
    records, designs, problems = results.load_with_designs(sorted(folder.rglob("*.json")))
    if problems:
        raise Failure("\n".join(map(str, problems)))
    return [each for each in records if not each.message], designs


def _fill(
    tree: Path,
    path: Path,
    runs: Sequence[Run],
    records: Sequence[results.Record],
    designs: Sequence[Synthesis],
) -> dict[Path, str]:
    files = {}

    def part(marker: re.Match[str]) -> str:
        match marker[2].split():
            case ["figures", name]:
                chosen = [run for run in runs if run.family and run.family.name == name]
                chosen = [run for run in chosen if run.conditions.cycles_source != SIMULATED]
                if not chosen or not chosen[0].family:
                    raise Failure(f"no results of a family {quote(name)} with a baselines.toml")
                body = figures.figures(chosen[0].family, chosen)
            case ["headline", *names] if names:
                body = figures.headline(_named(names, runs), runs)
            case ["accelerator", core]:
                body = accelerator(core, runs, designs)
            case ["kernels", name]:
                body = kernels.kernels(name, records)
            case ["timing-options", *names] if names:
                body = timing.timing_options(names, gather(_load(tree / timing.FOLDER)[0], []))
            case ["chart", file, platform, operation, *names] if names:
                here = [run for run in runs if run.conditions.platform == platform]
                title, files[path.parent / file] = _chart(_named(names, here), operation)
                body = f"![{title}]({file})"
            case _:
                raise Failure(f"cannot read the marker {quote(marker[2].strip())}")
        return f"{marker[1]}\n{body}\n\n{marker[3]}"

    text = path.read_text(encoding="utf-8")
    filled, count = _PART.subn(part, text)
    if count != len(_START.findall(text)):
        raise Failure("a marker has no `<!-- end generated -->`")
    return {path: filled, **files}


def _named(names: Sequence[str], runs: Sequence[Run]) -> list[Run]:
    chosen = []
    for name in names:
        found = [run for run in runs if name in (run.scheme, run.label)]
        if not found:
            raise Failure(f"docs/results/ has no result for {quote(name)}")
        chosen += [run for run in found if run.conditions.cycles_source] or found
    return chosen


def _chart(runs: Sequence[Run], operation: str) -> tuple[str, str]:
    if len(by_conditions(runs)) > 1 or len(runs) > charts.MOST_RUNS:
        raise Failure(f"a chart shows at most {charts.MOST_RUNS} implementations, all built alike")
    if len({run.contest(operation) for run in runs}) > 1:
        raise Failure("a chart of ticks shows only code that took turns in one run")
    core = runs[0].conditions.core_title
    title = f"{charts.OPERATION_TITLES.get(operation, operation)} on the {core}"
    chart = charts.trade_offs(runs, operation, title)
    if chart is None:
        raise Failure(f"no cycles to chart for {quote(operation)}")
    return chart.description, scatter.svg(chart, 720, standalone=True)
