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
    cycles: int | None
    hashing_instructions: int | None
    hashing_cycles: int | None
    stack_bytes: int
    heap_bytes: int
    flash_cycles: int | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    """What every JSON object holds. A record's fields are those of its object."""

    format_version: int = FORMAT_VERSION
    scheme: str
    implementation: str
    root: str | None
    platform: str
    instructions: int | None
    instructions_source: str | None
    cycles: int | None
    cycles_source: str | None
    unknown_instructions: tuple[str, ...]
    stack_bytes: int
    stack_bank: str | None
    stack_spilled: bool
    large_ram: bool
    compiler: str
    flags: str
    emulator: str | None
    commit: str | None


@dataclass(frozen=True, kw_only=True)
class Result(Record):
    """One operation of one implementation."""

    operation: str
    instructions_mean: int | None
    instructions_min: int | None
    instructions_max: int | None
    cycles_mean: int | None
    cycles_min: int | None
    cycles_max: int | None
    hashing_share: float | None
    static_bytes: int
    heap_bytes: int
    code_bytes: int
    flash_cycles: int | None = None
    notes: tuple[str, ...] = ()
    samples: tuple[Sample, ...]


@dataclass(frozen=True, kw_only=True)
class KernelResult(Record):
    """One call of one kernel."""

    kernel: str
    products: int
    floor_cycles: int | None
    floor_ratio: float | None


def store(results: Sequence[Record], folder: Path, timestamp: str) -> Path:
    """Keep one implementation's results in a new file; no earlier one is ever replaced."""
    first = results[0]
    folder = folder / first.platform / first.scheme / first.implementation
    if isinstance(first, KernelResult):
        folder /= "kernels"
    path = folder / f"{timestamp}-{secrets.token_hex(4)}.json"
    write_json(results, path)
    return path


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


def write_json(results: Sequence[Record], path: Path) -> None:
    write_text(json.dumps([asdict(result) for result in results], indent=2) + "\n", path)


def write_text(text: str, path: Path) -> None:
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
