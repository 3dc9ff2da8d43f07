"""Wiping: what differs between the dead stacks of two keys must be demonstrably public.

harness/ct/abi/wiping.c prints the stacks. Public are the public key, the signature or ciphertext,
and whatever an outsider's operation on that key leaves on its own stack.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mupq.base.errors import Failure, quote
from mupq.ct.checks import Finding
from mupq.ct.frames import Owner, find_owners
from mupq.ct.secrets import REMEDY
from mupq.ct.source import Location
from mupq.runners import Ability
from mupq.suite import Attempt, Skipped

WORK = 4
MATCH_BYTES = 8
"""Bytes are recognised, as public or as a known secret, in runs of this length."""
LEAST_BYTES = 8
"""Fewer than this on a whole stack are taken for a saved counter or pointer."""
PIECE_BYTES = 4
"""Scattered bytes are recognised in runs of this length, once the gaps are taken out."""
GAP_BYTES = 32
"""Leftovers closer than this lie in one place."""
MAX_PLACES = 16

_PAINT = (0xDEADBEEF).to_bytes(4, "little")
_ROW = re.compile(r"([0-9]{1,20}) ((?:[0-9a-f]{2})+)")
_MAX_SPAN = 1 << 25


@dataclass(frozen=True)
class Memory:
    """A stretch of memory. What lies outside it is zero."""

    start: int
    data: bytes

    def read(self, address: int, count: int) -> bytes:
        offset = address - self.start
        inside = self.data[max(offset, 0) : max(offset + count, 0)]
        return (bytes(min(max(-offset, 0), count)) + inside).ljust(count, b"\0")

    def gather(self, addresses: Iterable[int]) -> bytes:
        return bytes(self.data[address - self.start] for address in addresses)


def check(attempt: Attempt) -> list[Finding]:
    if not attempt.runner.can(Ability.INSTRUMENT) and not attempt.runner.can(Ability.TRACE):
        raise Skipped("it needs an emulator; give -p bochs for x86-64 code")
    image = attempt.image("wiping")
    memories = _read_memories(attempt.run(image, None, WORK))
    if memories["earlier key"].data == memories["secret key"].data:
        raise Failure(
            f"key generation gave the same key twice, so this check saw no secret; {REMEDY}"
        )
    published = [each for label, each in memories.items() if label.startswith("public ")]
    public = _runs(published)

    places: list[tuple[str, list[int]]] = []
    for label, stack in memories.items():
        if label.startswith("stack "):
            control = memories[label.replace("stack", "control")]
            found = _places(stack, _unexplained(stack, control, public), published)
            places += [(label, addresses) for addresses in found[:MAX_PLACES]]
    if not places:
        return []

    dumps = [label for label in memories if label.startswith(("control ", "stack "))]
    watched = [(dumps.index(label), each[len(each) // 2]) for label, each in places]
    owners: Sequence[Owner | None] = [None] * len(places)
    if attempt.runner.can(Ability.INSTRUMENT):
        owners = find_owners(attempt, image, watched, WORK)
    known = {
        name: _runs([memories[f"secret {name}"]], PIECE_BYTES) for name in ("randomness", "key")
    }
    findings = []
    for (label, addresses), owner in zip(places, owners, strict=True):
        held = _runs([Memory(0, memories[label].gather(addresses))], PIECE_BYTES)
        what = next(
            (f"with bytes of the secret {name}" for name, runs in known.items() if held & runs),
            "that depend on secrets",
        )
        if (count := len(_groups(addresses))) > 1:
            what += f", scattered over {count:,} places"
        operation, stack = label.removeprefix("stack "), memories[label]
        detail = f"{operation} leaves {len(addresses):,} bytes {what}, "
        if owner:
            frame = owner.frame
            detail += f"last written by {owner.writer.function} at {owner.writer.place}"
        else:
            frame = Location(operation, "")
            detail += f"from {addresses[0] - stack.start:,} bytes above its deepest write"
        findings.append(Finding("unwiped stack", frame.function, frame.place, detail))
    return findings


def _read_memories(lines: list[str]) -> dict[str, Memory]:
    sections: dict[str, dict[int, bytes]] = {}
    rows: dict[int, bytes] = {}
    for line in lines:
        if line.endswith(":"):
            rows = sections[line[:-1]] = {}
        elif row := _ROW.fullmatch(line):
            rows[int(row[1])] = bytes.fromhex(row[2])
        else:
            raise Failure(f"garbled output: unexpected line {quote(line)}")
    return {label: _join(rows) for label, rows in sections.items()}


def _join(rows: dict[int, bytes]) -> Memory:
    start = min(rows, default=0)
    if max(rows, default=0) - start > _MAX_SPAN:
        raise Failure("garbled output: rows of one dump lie too far apart")
    data = bytearray()
    for address in sorted(rows):
        data += bytes(max(address - start - len(data), 0)) + rows[address]
    return Memory(start, bytes(data))


def _runs(memories: Iterable[Memory], length: int = MATCH_BYTES) -> set[bytes]:
    return {
        memory.data[offset : offset + length]
        for memory in memories
        for offset in range(len(memory.data) - length + 1)
    }


def _unexplained(stack: Memory, control: Memory, public: set[bytes]) -> list[int]:
    """The addresses of the bytes that were written, are not zero, differ, and are not public."""
    data = stack.data
    other = control.read(stack.start, len(data))
    return [
        stack.start + at
        for at, byte in enumerate(data)
        if byte not in (0, other[at])
        and not data.startswith(_PAINT, at - at % 4)
        and not any(
            data[first : first + MATCH_BYTES] in public
            for first in range(max(at - MATCH_BYTES + 1, 0), at + 1)
        )
    ]


def _places(stack: Memory, addresses: list[int], published: list[Memory]) -> list[list[int]]:
    """The largest first. Those that are too small to count alone are taken together."""
    groups = _groups(addresses)
    places = [group for group in groups if len(group) >= LEAST_BYTES]
    small = [address for group in groups if len(group) < LEAST_BYTES for address in group]
    if len(small) >= LEAST_BYTES:
        scattered = _not_pieces_of(_runs(published, PIECE_BYTES), stack, small)
        places += [scattered] if len(scattered) >= LEAST_BYTES else []
    return sorted(places, key=len, reverse=True)


def _not_pieces_of(public: set[bytes], stack: Memory, addresses: list[int]) -> list[int]:
    """Leaves out public words, and public runs whose bytes lie apart, upwards or downwards."""
    data = stack.gather(addresses)
    explained: set[int] = set()
    for first in range(len(data) - PIECE_BYTES + 1):
        piece = data[first : first + PIECE_BYTES]
        if piece in public or piece[::-1] in public:
            explained.update(addresses[first : first + PIECE_BYTES])
    for address in addresses:
        word = stack.read(address - address % PIECE_BYTES, PIECE_BYTES)
        # A lone byte among zeros would match by chance.
        if word in public and word.count(0) <= 1:
            explained.add(address)
    return [address for address in addresses if address not in explained]


def _groups(addresses: list[int]) -> list[list[int]]:
    groups: list[list[int]] = []
    for address in addresses:
        if not groups or address - groups[-1][-1] > GAP_BYTES:
            groups.append([])
        groups[-1].append(address)
    return groups
