"""The job of `pqcortex ct`: one check of one target, and its verdict."""

import re

from mupq.base.errors import Failure
from mupq.base.text import counted
from mupq.ct import checks
from mupq.suite import Attempt
from mupq.targets.build import Implementation

MAX_SHOWN = 40

_FOLLOWS_SECRETS = ("valgrind", "taint", "trace")
_DECLASSIFIES = re.compile(rb"\b(crypto_declassify|ct_reveal)\s*\(")
_UNDECLARED = (
    "note: this scheme declassifies nothing, so some findings may be harmless, such as rejection "
    "sampling from a public seed; crypto_declassify() marks what is public"
)


def check(name: str, attempt: Attempt) -> str:
    """What passed, or a `Failure` that lists the findings."""
    said = dict.fromkeys(checks.load(name)(attempt))
    distinct = [each for each in said if isinstance(each, checks.Finding)]
    notes = [str(each) for each in said if isinstance(each, checks.Note)]
    if not distinct:
        return "\n".join(["no findings", *notes])
    lines = [counted(len(distinct), "finding"), *map(str, distinct[:MAX_SHOWN])]
    if len(distinct) > MAX_SHOWN:
        lines.append(f"and {len(distinct) - MAX_SHOWN} more")
    if name in _FOLLOWS_SECRETS and _declassifies_nothing(attempt.target.implementation):
        lines.append(_UNDECLARED)
    raise Failure("\n".join([*lines, *notes]))


def _declassifies_nothing(implementation: Implementation) -> bool:
    """Of a plain folder. A set of a family has no sources of its own."""
    folder = implementation.scheme_dir / implementation.name
    sources = [path for path in folder.glob("*.[ch]") if path.is_file()]
    return bool(sources) and not any(_DECLASSIFIES.search(path.read_bytes()) for path in sources)
