"""The progress and the result of `pqcortex dfr`."""

import math
import time

from mupq.base.text import counted
from mupq.dfr import bounds
from mupq.dfr.estimate import Request
from mupq.dfr.experiment import DECODERS, Experiment, Tally
from mupq.dfr.result import upper_bounds
from mupq.report.progress import ProgressLine, note
from mupq.report.tables import table

_BAR_WIDTH = 40
_REDRAW_SECONDS = 0.2


class Progress:
    """The observer of a run."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._line = ProgressLine()
        self._first = 0
        self._started = self._next = time.monotonic()

    def loaded(self, tally: Tally) -> None:
        request, self._first = self._request, tally.trials
        print(_heading(request.experiment), flush=True)
        if tally.trials >= request.trials:
            note(f"{request.state} already holds {tally.trials:,} trials, and all are reported.")
        else:
            note(
                f"{'Resuming' if tally.trials else 'Starting'} at trial {tally.trials:,} of "
                f"{request.trials:,}, with {counted(request.jobs, 'worker')}."
            )

    def started(self, kernels: str) -> None:
        note(f"The decoder runs on the toolbox's {kernels} kernels.")
        self._started = self._next = time.monotonic()

    def advanced(self, tally: Tally) -> None:
        now = time.monotonic()
        if now < self._next:
            return
        self._next = now + _REDRAW_SECONDS
        done, wanted = tally.trials, self._request.trials
        line = f"[{done:,}/{wanted:,}, {_duration(now - self._started)}]"
        line += f" failures: {tally.failures:,}"
        if done > self._first:
            rate = (done - self._first) / (now - self._started)
            line += f"; {rate:,.0f} a second; {_duration((wanted - done) / rate)} left"
        self._line.show(line)

    def stopped(self, tally: Tally) -> None:
        self._line.erase()
        if self._request.state and tally.trials:
            note(f"{tally.trials:,} trials are kept in {self._request.state}")


def _duration(seconds: float) -> str:
    for unit, name in ((86400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * unit:
            return f"{seconds / unit:,.0f} {name}"
    return f"{seconds:.0f} s"


def _heading(experiment: Experiment) -> str:
    settings = ", ".join(f"{name} = {value}" for name, value in experiment.settings.items())
    return f"{DECODERS[experiment.decoder]}: {settings}"


def as_text(tally: Tally) -> str:
    n, trials, speed = tally.failures, tally.trials, tally.trials_per_cpu_second
    lines = [
        f"Failures: {n:,} in {trials:,} trials, a measured rate of {n / trials:.3e}",
        f"  stopped at the iteration limit: {tally.undecoded:,}",
        f"  ended on a wrong error: {tally.wrong:,}",
    ]
    if n:
        lines.append(f"  first failed trials: {', '.join(map(str, tally.first_failures))}")
    exact, wider, papers = upper_bounds(tally).values()
    lines += [
        "",
        "Upper bounds on the failure rate, calculated:",
        f"  {exact:.3e}  exact 95%: Clopper-Pearson, one-sided",
        f'  {papers:.3e}  the paper\'s "95%": {bounds.papers_method(n)}',
        f"  {wider:.3e}  exact 97.5%, one-sided: the upper end of the two-sided 95% interval",
        "",
        *_histogram(tally),
        "",
        f"Speed: {speed:,.0f} trials a second on each core, measured by CPU time",
    ]
    return "\n".join(lines)


def _histogram(tally: Tally) -> list[str]:
    counts = tally.iterations
    if not counts:
        return ["Iterations: no trial found its error"]
    shown = range(min(counts), max(counts) + 1)
    rows = [[str(n), f"{counts[n]:,}", f"{counts[n] / tally.trials:.2%}"] for n in shown]
    head, rule, *body = table(("iterations", "trials", "share"), rows, 0).split("\n")
    bars = ("#" * math.ceil(counts[n] * _BAR_WIDTH / max(counts.values())) for n in shown)
    return [
        f"Iterations of the trials that found their error: mean {tally.mean_iterations:.2f}",
        head,
        rule,
        *(f"{row}  {bar}".rstrip() for row, bar in zip(body, bars, strict=True)),
    ]
