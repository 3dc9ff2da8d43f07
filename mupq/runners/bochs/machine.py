"""A PC in Bochs, with no screen and no network, that runs one static Linux program."""

import functools
import os
import platform
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq.base import process
from mupq.base.errors import Failure, quote
from mupq.runners.bochs import build, disk

EMULATOR = "bochs-bin"
VERSION = "2.7"
"""The one whose errata are known."""

# The display is a terminal that Bochs makes for itself. Its clock counts instructions, and a slow
# one shortens the waits for the disk.
_SETTINGS = f"""
cpu: model=corei7_icelake_u, ips=1000000, reset_on_triple_fault=0
memory: guest=1024, host=1024
romimage: file=rom
ata0-master: type=disk, path=disk, mode=flat, {disk.GEOMETRY}
boot: disk
clock: sync=none
pci: enabled=0
plugin_ctrl: speaker=0, parallel=0, serial=0, gameport=0
sound: driver=dummy
display_library: term
vga: extension=none, update_freq=1, realtime=0
log: log
panic: action=fatal
"""


@functools.cache
def why_unavailable() -> str | None:
    if platform.machine() != "x86_64":
        return "programs for Bochs are built only on an x86-64 machine"
    if not shutil.which(EMULATOR):
        return "Bochs is missing: install the Debian packages bochs and bochs-term"
    banner = process.execute([EMULATOR, "--help", "cpu"], 60).stdout
    if not re.search(rf"Emulator {re.escape(VERSION)}\s", banner):
        return f"this is not Bochs {VERSION}, the only version whose errata are known"
    return None


@dataclass(frozen=True)
class Machine:
    cache: Path
    """Where the kernel and the tracer are compiled."""
    folder: Path
    """For the files of a run."""
    environment: Mapping[str, str] = field(default_factory=dict)
    """What Bochs itself gets."""

    def run(
        self, program: bytes, arguments: Sequence[str], files: Mapping[str, bytes], seconds: float
    ) -> disk.Reply:
        """The program can read the files. It is run as it is, whatever the errata."""
        if reason := why_unavailable():
            raise Failure(reason)
        shutil.copy(build.rom(self.cache), self.folder / "rom")
        (self.folder / "settings").write_text(_SETTINGS)
        (self.folder / "commands").write_text("continue\nquit\n")  # Its debugger starts first.
        (self.folder / "disk.lock").unlink(missing_ok=True)  # A run that is cut short leaves it.
        disk.write_request(self.folder / "disk", program, ["program", *arguments], files)
        ended = process.execute(
            [EMULATOR, "-q", "-f", "settings", "-rc", "commands"],
            seconds,
            cwd=self.folder,
            env={**os.environ, "TERM": "dumb", **self.environment},
        )
        if reply := disk.read_reply(self.folder / "disk"):
            return reply
        last_words = ended.stderr.rpartition("following message:")[2].strip()[-300:]
        raise Stopped(f"Bochs stopped before the program's end: {quote(last_words)}")


class Stopped(Failure):
    """The kernel wrote no reply."""
