"""The result format, and keeping results on disk. docs/commands.md describes the fields."""

import json
import os
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from mupq.errors import Failure, UsageError

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Sample:
    """One operation under one seed."""

    seed: str
    instructions: int | None
    hashing_instructions: int | None
    stack_bytes: int
    heap_bytes: int


@dataclass(frozen=True, kw_only=True)
class Result:
    """One operation of one implementation; its fields are those of the JSON object."""

    format_version: int = FORMAT_VERSION
    scheme: str
    implementation: str
    root: str | None
    platform: str
    operation: str
    instructions: int | None
    instructions_min: int | None
    instructions_max: int | None
    instructions_source: str | None
    cycles: int | None = None
    cycles_source: str | None = None
    hashing_share: float | None
    stack_bytes: int
    static_bytes: int
    heap_bytes: int
    code_bytes: int
    large_ram: bool
    samples: tuple[Sample, ...]
    compiler: str
    flags: str
    emulator: str | None
    commit: str | None


def store(results: Sequence[Result], folder: Path, timestamp: str) -> None:
    """Keep one implementation's results in a new file; no earlier one is ever replaced."""
    first = results[0]
    name = f"{timestamp}-{secrets.token_hex(4)}.json"
    write_json(results, folder / first.platform / first.scheme / first.implementation / name)


def check_writable(path: Path, is_folder: bool = False) -> None:
    """Refuse a destination before the measuring, not after it."""
    if path.exists() and path.is_dir() != is_folder:
        raise UsageError(f"cannot write {path}: it is {'not ' if is_folder else ''}a folder")
    if _is_stream(path):
        return
    folder = path.resolve() if is_folder else path.resolve().parent
    existing = next(each for each in (folder, *folder.parents) if each.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        raise UsageError(f"cannot write {path}: {existing} is not a writable folder")


def write_json(results: Sequence[Result], path: Path) -> None:
    text = json.dumps([asdict(result) for result in results], indent=2) + "\n"
    try:
        if _is_stream(path):
            with path.open("a") as stream:
                stream.write(text)
        else:
            _replace(path.resolve(), text)
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from error


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which must be written to and not replaced."""
    return path.parent == Path("/dev") or path.is_fifo() or path.is_char_device()


def _replace(path: Path, text: str) -> None:
    """A reader sees the old file or the whole new one, even if we are killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with partial.open("w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
