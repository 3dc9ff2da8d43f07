"""From an implementation's turns to its timed figures. docs/reference/figures.md has the method."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mupq.bench.turns import Slice, Turn
from mupq.results import Record, Result, subject
from mupq.results.records import TIMED, Timing
from mupq.results.spread import spread
from mupq.runners.interface import Cpu

SPREAD_TURNS = 10
"""The spread covers this many of the fastest turns. If two runs have equal lengths and equal noise,
the chance that all of these beat the other run's best is under 2 ** -SPREAD_TURNS."""


def with_ticks(
    records: Sequence[Record], turns: Mapping[bytes, Sequence[Turn]], cpu: Cpu, run_id: str
) -> list[Record]:
    """One implementation's records, with the ticks from the turns that it had under each seed."""
    every_turn = [turn for of_seed in turns.values() for turn in of_seed]
    varied = {name for turn in every_turn for name, each in turn.items() if each.varied}
    timed = []
    for record in records:
        name = subject(record).name
        # An operation works on the output of those before it, so it varies if any of them does.
        varies = bool(varied) if isinstance(record, Result) else name in varied
        slices = {seed.hex(): [turn[name] for turn in of_seed] for seed, of_seed in turns.items()}
        timed.append(_with_ticks(record, slices, varies, cpu, run_id))
    return timed


def _with_ticks(
    record: Record, slices: Mapping[str, Sequence[Slice]], varies: bool, cpu: Cpu, run_id: str
) -> Record:
    figures = {seed: _figure(of_seed, varies) for seed, of_seed in slices.items()}
    every = [each for of_seed in slices.values() for each in of_seed]
    timing = Timing(
        cpu=cpu.name,
        cpu_number=cpu.number,
        counter=every[0].counter,
        ticks_per_second=statistics.median_low(each.ticks_per_second for each in every),
        resolution_ticks=min(each.resolution_ticks for each in every),
        run_id=run_id,
        turns=len(every),
        calls=sum(each.calls for each in every),
        varied=varies,
        spread=round(statistics.median(noise for _, noise in figures.values()), 4),
    )
    over_seeds = spread([ticks for ticks, _ in figures.values()])
    record = replace(record, cycles=over_seeds.median, cycles_source=TIMED, timing=timing)
    if not isinstance(record, Result):
        return record
    return replace(
        record,
        cycles_mean=over_seeds.mean,
        cycles_min=over_seeds.least,
        cycles_max=over_seeds.most,
        samples=tuple(replace(each, cycles=figures[each.seed][0]) for each in record.samples),
    )


def _figure(slices: Sequence[Slice], varies: bool) -> tuple[int, float]:
    """One seed's ticks, and their spread.

    Noise only adds time, so the fastest of equal calls is the truest. The fastest of calls that do
    different work would only be the luckiest.
    """
    if varies:
        ticks = statistics.median_high(each.median for each in slices)
        distance = statistics.median(abs(each.median - ticks) for each in slices)
    else:
        # Never the slowest turn, which a single stall can make as slow as it likes.
        fastest = sorted(each.least for each in slices)[: min(SPREAD_TURNS, len(slices) - 1)]
        ticks, distance = fastest[0], fastest[-1] - fastest[0]
    return ticks, distance / max(ticks, 1)
