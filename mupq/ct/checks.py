"""What a check is, and which ones there are."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mupq.suite import Attempt


@dataclass(frozen=True)
class Finding:
    kind: str
    """What is wrong, in a few words: "secret branch", "division"."""
    function: str
    place: str
    """FILE:LINE, or empty where no line is to blame."""
    detail: str = ""

    def __str__(self) -> str:
        place = f" at {self.place}" if self.place else ""
        detail = f": {self.detail}" if self.detail else ""
        return f"{self.kind} in {self.function}{place}{detail}"


@dataclass(frozen=True)
class Note:
    """Something worth knowing that fails no check."""

    text: str

    def __str__(self) -> str:
        return f"note: {self.text}"


Check = Callable[[Attempt], Sequence[Finding | Note]]
"""Raises `Skipped` with a reason where it does not apply, and `Failure` if it cannot finish."""

CHECKS = {
    "valgrind": "mupq.ct.valgrind",
    "taint": "mupq.ct.taint",
    "trace": "mupq.ct.trace",
    "instructions": "mupq.ct.instructions",
    "hostile": "mupq.ct.hostile",
    "convention": "mupq.ct.convention",
    "wiping": "mupq.ct.wiping",
}
"""By name, the module whose `check` it is."""


def load(name: str) -> Check:
    check: Check = importlib.import_module(CHECKS[name]).check
    return check
