"""Secret branches and addresses on the host: Memcheck's errors, with the secrets undefined."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from mupq import ROOT
from mupq.base.errors import Failure
from mupq.ct import secrets
from mupq.ct.checks import Finding, Note
from mupq.ct.source import is_helper, place_of
from mupq.runners import Ability, Probe
from mupq.runners.job import Job
from mupq.suite import Attempt, Skipped
from mupq.targets.build import Implementation

WORK = 2  # Memcheck is slower than an emulator.

_KINDS = {
    "UninitCondition": "secret branch",
    "UninitValue": "secret address",
    "SyscallParam": "secret in a system call",
    "InvalidRead": "invalid read",
    "InvalidWrite": "invalid write",
}
_UNKNOWN = {"avx512f", "gfni", "vaes", "vpclmulqdq"}


def check(attempt: Attempt) -> list[Finding | Note]:
    if not attempt.runner.can(Ability.SUPERVISE):
        raise Skipped("Valgrind runs only on the host; give -p host for this check")
    implementation = attempt.target.implementation
    if unknown := unknown_features(implementation):
        raise Skipped(f"Valgrind cannot run {', '.join(unknown)}; give -p bochs --check trace")
    found, lines = _run(attempt, secrets.PROGRAM, secrets.JOB)
    if "secrets are marked" not in lines:
        raise Failure(
            "Valgrind did not hear which bytes are secret: install its header "
            f"valgrind/memcheck.h, and remove {attempt.build.directory}"
        )
    said = secrets.judge(implementation.primitive, found, lines)
    if secrets.KERNEL_PROGRAM in implementation.programs:
        said += _run(attempt, secrets.KERNEL_PROGRAM, None)[0]
    return said


def unknown_features(implementation: Implementation) -> list[str]:
    """Those that it is built with, and that Valgrind hides from CPUID and faults on."""
    extension = implementation.extension
    return sorted(extension.features & _UNKNOWN) if extension else []


def _run(attempt: Attempt, program: str, job: Job | None) -> tuple[list[Finding], list[str]]:
    """The findings, and the lines that the program printed."""
    image = attempt.image(program)
    log = attempt.folder / f"memcheck-{program}.xml"
    attempt.progress.tell(f"running {program}")
    lines = attempt.run(image, job, WORK, Probe(supervisor=memcheck(log)))
    return list(read_findings(log)), lines


def memcheck(log: Path) -> list[str]:
    """The command that runs a program under Memcheck, and writes what `read_findings` reads."""
    return [
        *("valgrind", "--tool=memcheck", "--command-line-only=yes", "--quiet", "--vgdb=no"),
        *("--xml=yes", "--leak-check=no", "--error-limit=no"),
        # Without this, a frame that holds a key would pass for a switch of stacks.
        "--max-stackframe=16777216",
        "--xml-file=" + str(log).replace("%", "%%"),
    ]


def read_findings(log: Path) -> Iterator[Finding]:
    try:
        errors = ElementTree.parse(log).findall("error")
    except ElementTree.ParseError as error:
        raise Failure(f"Valgrind's report is damaged: {error}") from error
    for each in errors:
        kind = each.findtext("kind", "")
        if kind.startswith("Leak_"):  # XML output turns the search for leaks back on.
            continue
        frames = each.findall("stack[1]/frame")
        blamed = next((n for n, frame in enumerate(frames) if _is_to_blame(frame)), 0)
        frame = frames[blamed]
        file = _file(frame)
        place = place_of(str(file), frame.findtext("line", "")) if file else ""
        detail = f"inside {_function(frames[blamed - 1])}" if blamed else ""
        yield Finding(_KINDS.get(kind, kind), _function(frame), place, detail)


def _is_to_blame(frame: ElementTree.Element) -> bool:
    """A fault inside the C library or a one-line helper is its caller's."""
    file = _file(frame)
    in_image = frame.findtext("obj", "").endswith(".elf")
    return in_image and file is not None and not is_helper(place_of(str(file), ""))


def _file(frame: ElementTree.Element) -> Path | None:
    name = frame.findtext("file")
    return ROOT / frame.findtext("dir", "") / name if name else None


def _function(frame: ElementTree.Element) -> str:
    return frame.findtext("fn") or frame.findtext("ip", "?")
