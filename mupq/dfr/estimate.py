"""One run: take up the saved progress, do the trials that are missing, and save as they finish."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from mupq.base import places
from mupq.base.files import write_text
from mupq.dfr import result, state
from mupq.dfr.build import build_worker
from mupq.dfr.experiment import Experiment, Tally
from mupq.dfr.pool import run_trials

SAVE_SECONDS = 1.0


@dataclass(frozen=True)
class Request:
    experiment: Experiment
    trials: int
    jobs: int
    state: Path | None
    """Where progress is kept, if anywhere."""
    json: Path | None


class Observer(Protocol):
    """It is told these in order, and only the first if no trial is missing."""

    def loaded(self, tally: Tally) -> None: ...

    def started(self, kernels: str) -> None: ...

    def advanced(self, tally: Tally) -> None: ...

    def stopped(self, tally: Tally) -> None: ...


def estimate(request: Request, observer: Observer) -> Tally:
    path = request.state
    with state.claimed(path) if path else contextlib.nullcontext():
        tally = state.load(path, request.experiment) if path else Tally()
        observer.loaded(tally)
        if tally.trials < request.trials:
            tally = _extend(request, tally, observer)
    if request.json:
        write_text(result.as_json(request.experiment, tally), request.json)
    return tally


def _extend(request: Request, tally: Tally, observer: Observer) -> Tally:
    experiment, path, start = request.experiment, request.state, tally.trials
    worker = build_worker(places.build_root())
    batches = run_trials(worker.program, experiment, range(start, request.trials), request.jobs)
    observer.started(worker.kernels)
    save_at = 0.0
    try:
        with contextlib.closing(batches):
            for batch in batches:
                tally = tally.then(batch)
                if path and batch.trials and time.monotonic() >= save_at:
                    state.save(path, experiment, tally)
                    save_at = time.monotonic() + SAVE_SECONDS
                observer.advanced(tally)
    finally:
        if path and tally.trials > start:
            state.save(path, experiment, tally)
        observer.stopped(tally)
    return tally
