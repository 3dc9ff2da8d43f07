"""What a figure was made with: the tools' versions, and the commit."""

import functools
import shlex

from mupq import ROOT, process
from mupq.errors import Failure

TOOL_SECONDS = 60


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
