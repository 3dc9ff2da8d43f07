"""The reference: a host build of the plainest implementation, whose answers count as right."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import Failure
from mupq.runners import runner_for
from mupq.runners.steps import Progress
from mupq.suite import Attempt
from mupq.targets.build import Build, Configuration, Implementation, describe
from mupq.targets.platforms import PLATFORMS
from mupq.targets.selection import Target

_PLAINEST_FIRST = ("clean", "ref", "opt", "opt-ct")


class NoAnswers(Failure):
    """The reference failed, which says nothing of the implementation under test."""


@dataclass(frozen=True)
class Reference:
    attempt: Attempt

    @property
    def name(self) -> str:
        return f"{self.attempt.target.implementation.name} on the host"

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Failure as error:
            raise NoAnswers(f"{self.name}, which gives the answers, failed: {error}") from error


def reference_for(attempt: Attempt) -> Reference | None:
    oracle = _oracle(attempt)
    if oracle is None:
        return None
    # The reference is no target of the command, so its progress is not shown.
    unseen = Progress(attempt.progress.pool, lambda state: None)
    runner = runner_for(oracle.build.platform)
    folder = Path(tempfile.mkdtemp(dir=attempt.folder))
    return Reference(Attempt(oracle, oracle.build, runner, folder, attempt.timeout, unseen))


def _oracle(attempt: Attempt) -> Target | None:
    """Another implementation where there is one, and never the very build under test."""
    given = attempt.build.configuration
    tested = attempt.target.implementation
    host = describe(
        Configuration(PLATFORMS["host"], scheme_dirs=given.scheme_dirs, build_root=given.build_root)
    )
    top = tested.top_among(given.scheme_dirs)
    candidates = [
        each
        for each in _siblings(host, tested, top)
        if each.identity != tested.identity or attempt.build.platform != host.platform
    ]
    if not candidates:
        return None

    def preference(each: Implementation) -> tuple[bool, int, bool]:
        endings = [n for n, ending in enumerate(_PLAINEST_FIRST) if each.name.endswith(ending)]
        return (not endings, min(endings, default=0), each.identity == tested.identity)

    return Target(host, min(candidates, key=preference))


def _siblings(host: Build, tested: Implementation, top: Path) -> list[Implementation]:
    return [
        each
        for each in host.implementations
        if (each.primitive, each.scheme) == (tested.primitive, tested.scheme)
        and each.lies_in(top)
        and host.runs(each)
        and not runner_for(host.platform).why_not_running(each.extension)
    ]
