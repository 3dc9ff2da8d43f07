"""Compares runs that differ only in their secrets; see kernel/secrets.c and tracer/tracer.c."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from mupq.base.errors import Failure
from mupq.runners.bochs import build
from mupq.runners.bochs.disk import Reply
from mupq.runners.bochs.machine import Machine, Stopped
from mupq.runners.interface import Difference

VARIATIONS = (b"\x01", b"\x00", b"\xff")
"""Every secret byte is random, then 0, then 255."""

Run = Callable[[Machine, Mapping[str, bytes]], Reply]
"""Runs the program on a machine, with further files."""


def record(machine: Machine, run: Run) -> Reply:
    shutil.copy(build.tracer(machine.cache), machine.folder / "tracer")
    return run(_tracing(machine, "record"), {})


def differences(machine: Machine, run: Run, recorded: Reply) -> Iterator[Difference]:
    """From the run that `record` has just made."""
    if recorded.secret_bytes == 0:
        raise Failure("the program marked no secret, so its run proves nothing")
    expected = _hashes(_report(machine))
    for variation in VARIATIONS:
        (machine.folder / "report").unlink()
        files = {"variation": variation, "published": recorded.published}
        try:
            reply = run(_tracing(machine, "compare"), files)
        except Stopped:
            if not _report(machine):
                raise
        else:
            if reply.gave_up:
                raise Failure(reply.stderr.decode(errors="replace").strip())
        match _report(machine):
            case [[kind, instruction]] if kind != "end":
                yield Difference(kind, int(instruction, 16))
            case report:
                changed = {instruction for instruction, _ in _hashes(report) ^ expected}
                yield from (Difference("access", each) for each in sorted(changed))


def _tracing(machine: Machine, mode: str) -> Machine:
    return replace(machine, environment={"LD_PRELOAD": "./tracer", "PQCORTEX_TRACE": mode})


def _report(machine: Machine) -> list[list[str]]:
    path = machine.folder / "report"
    return [line.split() for line in path.read_text().splitlines()] if path.exists() else []


def _hashes(report: list[list[str]]) -> set[tuple[int, str]]:
    match report:
        case [*accesses, ["end", branches]] if accesses and int(branches, 16) > 0:
            return {(int(instruction, 16), digest) for _, instruction, digest in accesses}
    raise Failure("the tracer did not follow the run to its end")
