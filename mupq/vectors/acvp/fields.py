"""The members of an ACVP file's JSON objects, each checked as it is taken."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from mupq.base.errors import UsageError, quote

T = TypeVar("T")

_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list"}
_WHOLE_FILE = (
    "NIST's prompt.json has only the inputs, and expectedResults.json only the answers: "
    "give the internalProjection.json of the same folder, which has both"
)


@dataclass(frozen=True)
class Fields:
    place: str
    """Starts each message: the file, and the group or test."""
    members: Mapping[str, object]

    def error(self, problem: str) -> UsageError:
        return UsageError(f"{self.place}: {problem}")

    def has(self, name: str) -> bool:
        return self.members.get(name) is not None

    def expect(self, *names: str) -> None:
        """For members that a file lacks if it is only one half of a vector set."""
        for name in names:
            if not self.has(name):
                raise self.error(f"it has no {name}. {_WHOLE_FILE}")

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.members[name] if self.has(name) else default
        if value is None:
            raise self.error(f"it has no {name}")
        if type(value) is not kind:
            raise self.error(f"{name} must be {_KINDS[kind]}, not {quote(str(value))}")
        return value

    def hex(self, name: str, length: int | None = None, default: str | None = None) -> bytes:
        try:
            value = bytes.fromhex(self.get(name, str, default))
        except ValueError as error:
            raise self.error(f"{name} must be pairs of hex digits") from error
        if length not in (None, len(value)):
            raise self.error(f"{name} has {len(value)} bytes instead of {length}")
        return value

    def children(self, name: str, number_name: str) -> list["Fields"]:
        """The objects of a list. Each inherits the other members, as a test does a group's key."""
        inherited = {key: value for key, value in self.members.items() if key != name}
        found = []
        for position, child in enumerate(self.get(name, list), start=1):
            place = f"{self.place}, entry {position} of {name}"
            if not isinstance(child, dict):
                raise UsageError(f"{place}: it is no JSON object")
            number = Fields(place, child).get(number_name, int)
            own = {key: value for key, value in child.items() if value is not None}
            found.append(Fields(f"{self.place}, {number_name} {number}", inherited | own))
        return found
