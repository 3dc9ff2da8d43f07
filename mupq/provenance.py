"""What a figure was made with: the tools' versions, and the commit."""

import functools
import shlex
from typing import TypedDict

from mupq import ROOT, process
from mupq.build import Build, Implementation
from mupq.errors import Failure

TOOL_SECONDS = 60


class Origin(TypedDict):
    """The fields of a result that say what ran, and how it was built."""

    scheme: str
    implementation: str
    root: str | None
    platform: str
    stack_bank: str | None
    large_ram: bool
    compiler: str
    flags: str
    emulator: str | None
    commit: str | None


def origin(build: Build, implementation: Implementation, commit: str | None) -> Origin:
    emulator = build.platform.emulator
    return Origin(
        scheme=implementation.scheme,
        implementation=implementation.name,
        root=None if implementation.root == ROOT else str(implementation.root),
        platform=build.platform.name,
        stack_bank=build.stack_bank,
        large_ram=build.configuration.large_ram,
        compiler=version_of(build.cc),
        flags=build.cflags,
        emulator=version_of(emulator) if emulator else None,
        commit=commit,
    )


@functools.cache
def version_of(tool: str) -> str:
    output = process.execute([*shlex.split(tool), "--version"], TOOL_SECONDS, cwd=ROOT)
    if output.status != 0 or not output.lines:
        raise Failure(f"{tool} does not tell its version: {output.stderr.strip()}")
    return output.lines[0]


def commit() -> str | None:
    """The tree's commit, with `-dirty` if tracked files differ; None outside a checkout."""
    if not (ROOT / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        output = process.execute(command, TOOL_SECONDS, cwd=ROOT)
    except Failure:
        return None
    return output.stdout.strip() if output.status == 0 else None
