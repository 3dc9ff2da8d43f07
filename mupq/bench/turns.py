"""Taking turns on the host. harness/timing/turn.h is the other end.

In a turn, one implementation repeats each of its calls for a few milliseconds. In a round, every
implementation has a turn under every seed. So a noisy spell falls on all of them alike.
"""

import re
import struct
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from mupq.base.errors import Failure, quote
from mupq.runners.job import Job

MIN_ROUNDS = 5
MAX_ROUNDS = 40
SECONDS_EACH = 5
"""After MIN_ROUNDS, a scheme stops once its turns total this times its implementations."""
OPERATION_SLICE_MICROSECONDS = 5000
KERNEL_SLICE_MICROSECONDS = 1000

_FIGURES = ("ticks per second", "resolution", "calls", "least", "median", "varied")
_REPORT = re.compile(
    r"timed:\n([ -~]+)\n([ -~]+)\n" + "".join(rf"{each}:\n([0-9]{{1,20}})\n" for each in _FIGURES)
)


@dataclass(frozen=True)
class Slice:
    """The repeated calls of one operation or kernel in one turn."""

    counter: str
    ticks_per_second: int
    resolution_ticks: int
    calls: int
    least: int
    median: int
    varied: bool
    """Whether the calls gave different outputs, despite equal inputs and random bytes."""


Turn = Mapping[str, Slice]
"""By the name of the operation or kernel."""


@dataclass(eq=False)
class Contestant:
    """One implementation, and the turns that it has had under each seed."""

    scheme: Hashable
    """Contestants with the same scheme get the same number of turns."""
    take_turn: Callable[[bytes], Turn]
    turns: dict[bytes, list[Turn]] = field(default_factory=dict)
    seconds: float = 0
    failure: Failure | None = None


C = TypeVar("C", bound=Contestant)


def job(seed: bytes, cpu: int, slice_microseconds: int, unchecked: bool) -> Job:
    return Job([(seed, struct.pack("<3I", cpu, slice_microseconds, unchecked))], iterations=0)


def read_turn(lines: Sequence[str], names: Sequence[str]) -> Turn:
    """The firmware must report on just these names, in this order."""
    text = "".join(f"{line}\n" for line in lines)
    if rest := _REPORT.sub("", text):
        raise Failure(f"garbled output: {quote(rest)} is no report of a turn")
    reports = _REPORT.findall(text)
    if (seen := [report[0] for report in reports]) != list(names):
        raise Failure(f"garbled output: the turn timed {seen} instead of {list(names)}")
    turn = {}
    for name, counter, *figures in reports:
        rate, resolution, calls, least, median, varied = map(int, figures)
        turn[name] = Slice(counter, rate, resolution, calls, least, median, bool(varied))
    return turn


def take_turns(
    contestants: Sequence[C],
    seeds: Sequence[bytes],
    wanted_rounds: int | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[C]:
    """Yields each contestant once it has had all of its turns, or has failed in one."""
    least, most = wanted_rounds or MIN_ROUNDS, wanted_rounds or MAX_ROUNDS
    playing = list(contestants)
    for rounds in range(1, most + 1):
        for number, seed in enumerate(seeds):
            # Every other round runs backwards, so that nobody always follows the same rival.
            for each in playing[:: 1 if rounds % 2 else -1]:
                started = clock()
                try:
                    turn = each.take_turn(seed)
                except Failure as error:
                    each.failure = Failure(f"seed {number}, turn {rounds}: {error}")
                    playing.remove(each)
                    yield each
                else:
                    each.turns.setdefault(seed, []).append(turn)
                    each.seconds += clock() - started
        if rounds < least:
            continue
        done = [each for each in playing if rounds == most or _is_spent(each.scheme, playing)]
        playing = [each for each in playing if each not in done]
        yield from done


def _is_spent(scheme: Hashable, playing: Sequence[Contestant]) -> bool:
    seconds = [each.seconds for each in playing if each.scheme == scheme]
    return sum(seconds) >= SECONDS_EACH * len(seconds)
