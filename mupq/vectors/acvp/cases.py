"""An ACVP test, as one call of a scheme and what must come of it."""

import enum
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mupq.targets.build import Implementation


class Call(enum.IntEnum):
    """As `request_call` in harness/acvp/request.h."""

    DESCRIBE = 0
    KEYPAIR = 1
    ENCAPSULATE = 2
    DECAPSULATE = 3
    CHECK_PUBLIC_KEY = 4
    CHECK_SECRET_KEY = 5
    SIGN = 6
    VERIFY = 7


class Form(enum.IntEnum):
    """As `request_form` in harness/acvp/request.h."""

    PURE = 0
    PREHASH = 1
    INTERNAL = 2
    EXTERNAL_MU = 3


class Answer(NamedTuple):
    name: str
    """The file's name for it."""
    value: bytes


@dataclass(frozen=True)
class Case:
    number: int
    """The file's tcId."""
    call: Call
    inputs: Mapping[str, bytes] = field(default_factory=dict)
    """By the names of the fields of `acvp_request`."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    """By the names under which the firmware sends the outputs."""
    valid: bool = True
    """If not, the scheme must reject the inputs."""
    reason: str = ""
    """What the file says of the test."""
    form: Form = Form.PURE
    hash: int = 0
    """The last byte of the object identifier of a pre-hash."""
    deterministic: bool = False
    """Whether the random input only stands for the standard's deterministic variant."""


class LeftOut(NamedTuple):
    """A test that the scheme is not given."""

    number: int
    why: str


@dataclass(frozen=True)
class Group:
    parameter_set: str
    primitive: str
    tests: Sequence[Case | LeftOut]

    def is_for(self, implementation: Implementation) -> bool:
        same_name = _bare(implementation.scheme) == _bare(self.parameter_set)
        return same_name and implementation.primitive == self.primitive


@dataclass(frozen=True)
class VectorSet:
    """What one file holds."""

    source: str
    groups: Sequence[Group]

    def tests_for(self, implementation: Implementation) -> list[Case | LeftOut]:
        return [
            test for group in self.groups if group.is_for(implementation) for test in group.tests
        ]


def _bare(name: str) -> str:
    return re.sub(r"[-_]", "", name.lower())
