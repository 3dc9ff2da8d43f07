"""From the names on a command line to the implementations to run, platform by platform."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from mupq import ROOT
from mupq.base.errors import UsageError, quote, suggestion
from mupq.targets.build import Build, Implementation

_NAME = re.compile(r"(?:(?:mupq/(?:pqclean/)?)?(crypto_kem|crypto_sign)/)?(.*?)/*", re.DOTALL)


@dataclass(frozen=True)
class Target:
    """One implementation on one platform."""

    build: Build
    implementation: Implementation
    named: bool = False
    """Whether the user spelled out SCHEME/IMPL, which overrides a skip for cost."""
    variant: str = ""
    """What tells it apart where a command takes one implementation several times."""


def select(
    builds: Sequence[Build],
    names: Sequence[str],
    exclude: bool = False,
    on_every_platform: bool = True,
) -> list[Target]:
    """Every name must mean something, and by default every platform must get something to run."""
    configuration = builds[0].configuration
    known = builds[0].implementations
    roots = [*configuration.scheme_dirs, ROOT]
    patterns = [_split(name) for name in names]

    chosen = set() if patterns and not exclude else {each.identity for each in known}
    for primitive, pattern in patterns:
        _refuse_library(pattern, builds[0])
        matches = _matches(primitive, pattern, known)
        if exclude:
            chosen -= {each.identity for each in matches}
            continue
        if not any(build.runs(each) for build in builds for each in matches):
            platforms = " or ".join(build.platform.name for build in builds)
            raise UsageError(
                f"{pattern} does not run on {platforms}: {_lacking(builds, matches)}"
                "; `pqcortex list` shows what to give to -p"
            )
        for title in {each.title for each in matches}:
            of_scheme = [each for each in matches if each.title == title]
            top = next(top for top in roots if any(each.lies_in(top) for each in of_scheme))
            chosen |= {each.identity for each in of_scheme if each.lies_in(top)}

    targets = []
    for build in builds:
        runnable = [
            Target(build, each, named=_is_spelled_out(each, patterns))
            for each in build.implementations
            if each.identity in chosen and build.runs(each)
        ]
        if on_every_platform and not runnable:
            raise UsageError(f"the selection is empty: nothing in it runs on {build.platform.name}")
        targets += runnable
    if not targets:
        raise UsageError("the selection is empty; `pqcortex list` shows what can be selected")
    return targets


def _split(name: str) -> tuple[str | None, str]:
    """The primitive that a name starts with, if any, and the rest."""
    parts = _NAME.fullmatch(name)
    assert parts is not None
    return parts[1], parts[2]


def _is_spelled_out(each: Implementation, patterns: Sequence[tuple[str | None, str]]) -> bool:
    path = f"{each.scheme}/{each.name}"
    return (None, path) in patterns or (each.primitive, path) in patterns


def _lacking(builds: Sequence[Build], matches: Sequence[Implementation]) -> str:
    """Why none of these implementations runs on any of these builds."""
    cores = ", ".join(sorted({core for each in matches for core in each.cores}))
    missing = min((each.needs - _offered(build) for each in matches for build in builds), key=len)
    reasons = [f"is for {cores}"] if cores else []
    reasons += [f"needs the features {', '.join(sorted(missing))}"] if missing else []
    return "it " + (" and ".join(reasons) or "names no known core")


def _offered(build: Build) -> frozenset[str]:
    return build.features.union(*(each.features for each in build.extensions))


def _refuse_library(pattern: str, build: Build) -> None:
    scheme = pattern.partition("/")[0]
    is_library = any(each.implementation.scheme == scheme for each in build.libraries)
    if is_library and not any(each.scheme == scheme for each in build.implementations):
        raise UsageError(f"{scheme} is a library and no scheme; `bench --kernels` times it")


def _matches(
    primitive: str | None, pattern: str, known: Sequence[Implementation]
) -> list[Implementation]:
    scheme, _, name = pattern.partition("/")
    of_scheme = [each for each in known if fnmatchcase(each.scheme, scheme)]
    if not of_scheme:
        hint = suggestion(scheme, {each.scheme for each in known})
        if any(each.name == scheme for each in known):
            hint = f"for that implementation of every scheme, give '*/{scheme}'"
        raise UsageError(f"unknown scheme {quote(scheme)}; {hint}")
    of_scheme = [each for each in of_scheme if primitive in (None, each.primitive)]
    if not of_scheme:
        raise UsageError(f"{quote(scheme)} is not in {primitive}/; give the name without that")
    matches = [each for each in of_scheme if fnmatchcase(each.name, name or "*")]
    if not matches:
        hint = suggestion(name, {each.name for each in of_scheme})
        raise UsageError(f"unknown implementation {quote(name)} of {scheme}; {hint}")
    return matches
