"""What the charts show: points of cycles against RAM, and shares of time by function."""

import math
from collections.abc import Sequence

from mupq.report import notes
from mupq.report.document.blocks import Bars, Point, Scatter
from mupq.report.document.palette import SERIES
from mupq.results import gains
from mupq.results.runs import Run, by_scheme, with_check

COLOURS = len(SERIES)
"""The most schemes in a chart, and functions in a bar."""

OPERATION_TITLES = {
    "keypair": "Key generation",
    "sign": "Signing",
    "verify": "Verification",
    "encaps": "Encapsulation",
    "decaps": "Decapsulation",
}


def pages(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs in parts of even size that one chart can hold. KEMs and signatures stay apart."""
    parts = []
    for is_kem in (False, True):
        schemes = [
            each
            for each in by_scheme(runs).values()
            if is_kem == any({"encaps", "decaps"} & set(run.results) for run in each)
        ]
        size = math.ceil(len(schemes) / math.ceil(len(schemes) / COLOURS)) if schemes else 1
        for start in range(0, len(schemes), size):
            parts.append([run for each in schemes[start : start + size] for run in each])
    return parts


def trade_offs(runs: Sequence[Run], operation: str, title: str) -> Scatter | None:
    """`runs` share their conditions. None if none has both cycles and RAM."""
    series = [
        (scheme, points)
        for scheme, each in by_scheme(runs).items()
        if (points := _points(each, operation))
    ]
    if not series:
        return None
    source = runs[0].conditions.cycles_source
    return Scatter(title, source or "", series, notes.unit(source))


def time_by_function(run: Run) -> Bars | None:
    """None if the run was not profiled."""
    shares = {}
    for operation, result in run.results.items():
        own = result.functions or {}
        if total := sum(own.values()):
            shares[operation] = {name: cycles / total for name, cycles in own.items()}
    if not shares:
        return None
    names = {name for each in shares.values() for name in each}
    weight = {name: sum(each.get(name, 0) for each in shares.values()) for name in names}
    shown = sorted(names, key=lambda name: (-weight[name], name))[:COLOURS]
    bars = []
    for operation, each in shares.items():
        parts = [each.get(name, 0.0) for name in shown]
        bars.append((operation, [*parts, max(round(1 - sum(parts), 9), 0.0)]))
    return Bars(run.label, [*shown, "all others"], bars)


def _points(runs: Sequence[Run], operation: str) -> list[Point]:
    points = []
    best = gains.best(runs, operation)
    for run in runs:
        cycles, ram = run.cycles(operation), run.ram(operation)
        if cycles and ram:
            kind = "best" if run in best else "beaten"
            name = with_check(run.implementation, run.conditions.unchecked)
            points.append(Point(notes.with_mean(name, run, operation), ram, cycles, kind))
    for baseline in gains.baselines_among(runs) if points else ():
        cycles, stack = baseline.cycles.get(operation), baseline.stack.get(operation)
        alike = any(gains.same_seeds(run, baseline, operation) for run in runs)
        if cycles and stack and alike and gains.cycles_compare(runs[0], baseline):
            ram = stack + baseline.static.get(operation, 0)
            same = baseline.cycles_source == runs[0].conditions.cycles_source
            name = baseline.name if same else f"{baseline.name} ({baseline.cycles_source})"
            points.append(Point(name, ram, cycles, "baseline"))
    return points
