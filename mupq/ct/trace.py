"""Finds secret branches and addresses in Bochs, by comparing runs with different secrets."""

from mupq.base.errors import Failure
from mupq.base.process import TimedOut
from mupq.ct import secrets
from mupq.ct.checks import Finding, Note
from mupq.ct.source import blame, locate_inlined
from mupq.runners import Ability, Image, protocol
from mupq.runners.interface import TIMEOUT_ADVICE
from mupq.runners.job import Job
from mupq.suite import Attempt, Skipped

WORK = 4  # Tracing is slower than plain emulation.

_KINDS = {"branch": "secret branch", "access": "secret address", "fault": "secret causes a fault"}
_STOPPED = Note("a comparison stops where the paths part, so there may be more findings after that")


def check(attempt: Attempt) -> list[Finding | Note]:
    if not attempt.runner.can(Ability.TRACE):
        raise Skipped("only Bochs compares traces; give -p bochs for this check")
    implementation = attempt.target.implementation
    found, lines = compare(attempt, attempt.image(secrets.PROGRAM), secrets.JOB)
    if all(each.kind == _KINDS["access"] for each in found):
        said = secrets.judge(implementation.primitive, found, lines)
    else:  # The canaries may lie beyond the point where the comparison stopped, which is a finding.
        stops = [each for each in found if each.kind != _KINDS["access"]]
        own = secrets.without_canaries(implementation.primitive, found)
        said = [*dict.fromkeys(own + stops), _STOPPED]
    if secrets.KERNEL_PROGRAM in implementation.programs:
        said += compare(attempt, attempt.image(secrets.KERNEL_PROGRAM), None)[0]
    return said


def compare(attempt: Attempt, image: Image, job: Job | None) -> tuple[list[Finding], list[str]]:
    """The findings, and the lines that the image printed with its own secrets."""
    attempt.progress.tell(f"tracing {image.elf.stem}")
    try:
        first, differences = attempt.runner.compare_traces(image, job, attempt.limit(WORK).seconds)
    except TimedOut as error:
        raise Failure(f"{error}. {TIMEOUT_ADVICE}") from error
    lines = protocol.read_iteration(first, ("#",) if job is None else ("+", "#"))
    chains = locate_inlined(image, (each.instruction for each in differences))
    blamed = ((each.kind, blame(chains[each.instruction])) for each in differences)
    findings = [Finding(_KINDS[kind], where.function, where.place) for kind, where in blamed]
    return list(dict.fromkeys(findings)), attempt.progress.remarks.sift(lines)
