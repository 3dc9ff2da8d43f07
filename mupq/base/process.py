"""Child processes that are bounded in time and output, and that never outlive a command."""

import contextlib
import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import Failure

MAX_OUTPUT_BYTES = 64 << 20  # Several times the hex of the largest key that fits an emulator.
POLL_SECONDS = 0.1
# An emulated UART writes one byte at a time, and waking a reader costs it more than the write.
# So after a small read, the reader stays away while the pipe gathers more.
SMALL_READ_BYTES = 1 << 14
GATHER_SECONDS = 0.002

cancelled = threading.Event()
"""Set to make every thread that waits here kill its child and raise `Cancelled`."""


class Cancelled(Exception):
    """The command is being interrupted."""


@dataclass(frozen=True)
class Completed:
    """What a process left behind. A negative status is the signal that killed it."""

    status: int
    stdout: str
    stderr: str

    @property
    def lines(self) -> list[str]:
        """Standard output, split at line feeds alone."""
        return self.stdout.removesuffix("\n").split("\n") if self.stdout else []


class TimedOut(Failure):
    """A process was killed at its time limit."""


def check_cancelled() -> None:
    if cancelled.is_set():
        raise Cancelled


def execute(
    command: Sequence[str],
    timeout: float,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    has_children: bool = False,
) -> Completed:
    """Run a command to its end, or kill it and raise.

    A command that `has_children` gets a process group, so that they die with it. Any other stays
    in ours, so that whoever kills our group outright takes an emulator along.
    """
    check_cancelled()
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            start_new_session=has_children,
        )
    except OSError as error:
        raise Failure(
            f"cannot start {command[0]}: {error.strerror}; `pqcortex doctor` shows what is missing"
        ) from error
    with child:
        try:
            completed = _collect(child, Path(command[0]).name, timeout)
        except BaseException:
            _stop(child, has_children)
            raise
    check_cancelled()
    return completed


def _collect(child: subprocess.Popen[bytes], name: str, timeout: float) -> Completed:
    assert child.stdout is not None and child.stderr is not None
    deadline = time.monotonic() + timeout
    stdout, stderr = bytearray(), bytearray()
    with selectors.DefaultSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, stdout)
        selector.register(child.stderr, selectors.EVENT_READ, stderr)
        while selector.get_map() or child.poll() is None:
            check_cancelled()
            if time.monotonic() > deadline:
                raise TimedOut(f"timed out: {name} had not finished after {timeout:g} s")
            if len(stdout) + len(stderr) > MAX_OUTPUT_BYTES:
                raise Failure(f"runaway output: {name} printed over {MAX_OUTPUT_BYTES >> 20} MiB")
            # With both pipes closed, the exit is a moment away.
            for key, _ in selector.select(POLL_SECONDS if selector.get_map() else 0.001):
                if chunk := os.read(key.fd, 1 << 16):
                    key.data.extend(chunk)
                    if len(chunk) < SMALL_READ_BYTES:
                        time.sleep(GATHER_SECONDS)
                else:
                    selector.unregister(key.fileobj)
    return Completed(child.wait(), stdout.decode(errors="replace"), stderr.decode(errors="replace"))


def _stop(child: subprocess.Popen[bytes], has_children: bool) -> None:
    if has_children:
        # SIGTERM first: it lets make delete the file that it was writing.
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(2)
    child.kill()
    child.wait()


def available_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
