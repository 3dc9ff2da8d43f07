"""The disk through which a run gets its request and gives its reply; see kernel/exchange.c."""

import os
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base.process import Completed

SECTOR = 512
GEOMETRY = "cylinders=512, heads=16, spt=63"
_DISK_BYTES = 512 * 16 * 63 * SECTOR
_REPLY = struct.Struct("<8sqQQQQ")
_GAVE_UP = 256


@dataclass(frozen=True)
class Reply:
    status: int
    """A negative one is the signal that ended the program."""
    secret_bytes: int
    """How many the program marked."""
    stdout: bytes
    stderr: bytes
    published: bytes
    """The log of what the program made public."""

    @property
    def gave_up(self) -> bool:
        """Whether the kernel ended the run. `stderr` says why."""
        return self.status == _GAVE_UP

    @property
    def completed(self) -> Completed:
        streams = (each.decode(errors="replace") for each in (self.stdout, self.stderr))
        return Completed(self.status, *streams)


def write_request(
    disk: Path, program: bytes, arguments: Sequence[str], files: Mapping[str, bytes]
) -> None:
    items = [program, *map(_terminated, arguments)]
    for name, contents in files.items():
        items += [_terminated(name), contents]
    table: list[int] = []
    end = 8 * (3 + 2 * len(items))
    for item in items:
        table += [end, len(item)]
        end += len(item)
    with disk.open("wb") as file:
        file.write(struct.pack(f"<{3 + len(table)}Q", end, len(arguments), len(files), *table))
        file.writelines(items)
        file.truncate(_DISK_BYTES)


def read_reply(disk: Path) -> Reply | None:
    """None if the kernel did not get as far as writing one."""
    with disk.open("rb") as file:
        magic, status, secret_bytes, *counts = _REPLY.unpack_from(file.read(SECTOR))
        if magic != b"PQCREPLY":
            return None
        streams = (file.read(count + -count % SECTOR)[:count] for count in counts)
        return Reply(status, secret_bytes, *streams)


def _terminated(text: str) -> bytes:
    return os.fsencode(text) + b"\0"
