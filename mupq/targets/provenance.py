"""What a figure was made with: the tools' versions, and the commit."""

import functools
import json
import shlex
from importlib import metadata
from typing import TypedDict

from mupq import INSTALLED, ROOT
from mupq.base import process
from mupq.base.errors import Failure
from mupq.targets.build import Build, Implementation

TOOL_SECONDS = 60


class Origin(TypedDict):
    """The fields of a result that say what ran, and how it was built."""

    scheme: str
    implementation: str
    primitive: str | None
    root: str | None
    platform: str
    stack_bank: str | None
    large_ram: bool
    compiler: str
    flags: str
    user_flags: str
    extension_flags: str
    emulator: str | None
    commit: str | None


def origin(
    build: Build, implementation: Implementation, emulator: str | None, commit: str | None
) -> Origin:
    return Origin(
        scheme=implementation.scheme,
        implementation=implementation.name,
        primitive=implementation.primitive or None,
        root=None if implementation.root == ROOT else str(implementation.root),
        platform=build.platform.name,
        stack_bank=build.stack_bank,
        large_ram=build.configuration.large_ram,
        compiler=version_of(build.cc),
        flags=build.cflags_of(implementation),
        user_flags=build.user_flags,
        extension_flags=implementation.extension.flags if implementation.extension else "",
        emulator=emulator,
        commit=commit,
    )


@functools.cache
def version_of(tool: str) -> str:
    output = process.execute([*shlex.split(tool), "--version"], TOOL_SECONDS, cwd=ROOT)
    if output.status != 0 or not output.lines:
        raise Failure(f"{tool} does not tell its version: {output.stderr.strip()}")
    return output.lines[0]


def version() -> str:
    try:
        return metadata.version("pqcortex")
    except metadata.PackageNotFoundError:
        raise Failure(f"pqcortex is not set up: run `make setup` in {ROOT}") from None


def commit() -> str:
    """What results name these sources by: their commit or, failing that, `v` and the version."""
    return known_commit() or f"v{version()}"


def known_commit() -> str | None:
    return _installed_commit() if INSTALLED else _checkout_commit()


def _installed_commit() -> str | None:
    """An installer records it when the source was a Git URL."""
    record = metadata.distribution("pqcortex").read_text("direct_url.json")
    found: str | None = json.loads(record or "{}").get("vcs_info", {}).get("commit_id")
    return found


def _checkout_commit() -> str | None:
    """With `-dirty` if tracked files differ."""
    if not (ROOT / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        output = process.execute(command, TOOL_SECONDS, cwd=ROOT)
    except Failure:
        return None
    return output.stdout.strip() if output.status == 0 else None
