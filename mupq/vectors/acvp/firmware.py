"""Putting tests to the program in harness/acvp/, as many in one run as time and room allow."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mupq.base.errors import Failure, OutOfRam
from mupq.runners import Ability, Image, protocol
from mupq.runners.job import SEED_BYTES
from mupq.runners.steps import Step
from mupq.suite import Attempt
from mupq.targets.cost import cost_of
from mupq.vectors.acvp.cases import Call, Case
from mupq.vectors.acvp.interface import Interface

_FIELDS = ("public_key", "secret_key", "random", "ciphertext", "message", "context", "signature")
_FIGURES = ("refused", "drawn")
_COST_OF_A_RUN = 16_000
_BYTES_OF_A_RUN = 1 << 20  # Half of the smallest job area of an emulator.


@dataclass(frozen=True)
class Reply:
    outputs: Mapping[str, bytes]
    refused: bool
    drawn: int
    """How many bytes the scheme took from randombytes."""


def ask_interface(attempt: Attempt, image: Image) -> Interface:
    step = Step("describing api.h", _record([Case(0, Call.DESCRIBE)]), protocol.read_figures)
    (figures,) = attempt.take(image, [step])
    return Interface(
        lengths={name: figures[name] for name in _FIELDS if name in figures},
        whole_standard="whole_standard" in figures,
        contexts="contexts" in figures,
        external_mu="external_mu" in figures,
    )


def ask(attempt: Attempt, image: Image, cases: Sequence[Case]) -> list[Reply]:
    """A board packs its steps into jobs by itself, and can resume after any of them."""
    affordable = _COST_OF_A_RUN // cost_of(attempt.target.implementation)
    most = 1 if attempt.runner.can(Ability.FLASH) else max(1, affordable)
    return _take(attempt, image, list(_runs(cases, most))) if cases else []


def _runs(cases: Sequence[Case], most: int) -> Iterator[list[Case]]:
    run: list[Case] = []
    used = 0
    for case in cases:
        size = len(_request(case))
        if run and (len(run) == most or used + size > _BYTES_OF_A_RUN):
            yield run
            run, used = [], 0
        run.append(case)
        used += size
    yield run


def _take(attempt: Attempt, image: Image, runs: Sequence[Sequence[Case]]) -> list[Reply]:
    finished: set[int] = set()

    def read(position: int, lines: list[str]) -> list[Reply]:
        replies = _replies(runs[position], lines)
        finished.add(position)
        return replies

    steps = [Step(_name(run), _record(run), partial(read, n)) for n, run in enumerate(runs)]
    longest = max(map(len, runs))  # No test is more work than the round trip that a cost counts.
    patient = replace(attempt, timeout=attempt.timeout and attempt.timeout * longest)
    try:
        return [reply for replies in patient.take(image, steps, longest) for reply in replies]
    except Failure as error:
        # A run that broke off does not say at which test, so its tests are taken one by one.
        broken = next((run for n, run in enumerate(runs) if n not in finished), ())
        if len(broken) > 1 and not isinstance(error, OutOfRam):
            _take(attempt, image, [[case] for case in broken])
        raise


def _name(run: Sequence[Case]) -> str:
    return f"tcId {run[0].number}" + (f" to {run[-1].number}" if len(run) > 1 else "")


def _record(run: Sequence[Case]) -> tuple[bytes, bytes]:
    return bytes(SEED_BYTES), b"".join(map(_request, run))


def _request(case: Case) -> bytes:
    values = (case.inputs.get(name, b"") for name in _FIELDS)
    fields = (struct.pack("<I", len(each)) + each + bytes(-len(each) % 4) for each in values)
    return struct.pack("<3I", case.call, case.form, case.hash) + b"".join(fields)


def _replies(run: Sequence[Case], lines: list[str]) -> list[Reply]:
    """Each output and each figure takes two lines: its label and its value."""
    replies = []
    for case in run:
        middle = 2 * len(case.answers)
        end = middle + 2 * len(_FIGURES)
        outputs = protocol.read_buffers(lines[:middle], list(case.answers))
        figures = protocol.read_figures(lines[middle:end])
        if tuple(figures) != _FIGURES:
            raise Failure(f"garbled output: no status for tcId {case.number}")
        replies.append(Reply(outputs, bool(figures["refused"]), figures["drawn"]))
        lines = lines[end:]
    if lines:
        raise Failure(f"garbled output: {len(lines)} lines follow the last reply")
    return replies
