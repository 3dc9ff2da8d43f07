"""Joins the plugin to one run of an emulator."""

from collections.abc import Sequence
from pathlib import Path

from mupq.plugin.build import build_plugin
from mupq.plugin.report import Region, read_report
from mupq.plugin.symbols import read_symbols


class Counter:
    """Counts `functions` of `elf`. Runs that overlap in time need a `work_dir` each."""

    def __init__(
        self, elf: Path, functions: Sequence[str], emulator: str, work_dir: Path, cache_dir: Path
    ) -> None:
        self._elf = elf
        self._functions = tuple(dict.fromkeys(functions))
        self._emulator = emulator
        self._watch_list = work_dir.absolute() / "plugin-watch.txt"
        self._report = work_dir.absolute() / "plugin-report.txt"
        self._cache_dir = cache_dir.absolute()

    def qemu_arguments(self) -> list[str]:
        """Prepare a run, building the plugin if need be, and return what QEMU must be given."""
        symbols = read_symbols(self._elf)
        # The counted functions come first, so that the report's indices are into `_functions`.
        lines = [f"count {symbols.address_of(name):x}\n" for name in self._functions]
        lines += [f"hash {address:x}\n" for address in symbols.hashing_addresses()]
        self._watch_list.parent.mkdir(parents=True, exist_ok=True)
        self._watch_list.write_text("".join(lines))
        self._report.unlink(missing_ok=True)
        options = {
            "file": str(build_plugin(self._emulator, self._cache_dir)),
            "isa": symbols.isa,
            "watch": str(self._watch_list),
            "report": str(self._report),
        }
        return ["-plugin", ",".join(f"{k}={v.replace(',', ',,')}" for k, v in options.items())]

    def read(self) -> list[Region]:
        """After the run: a region for each outermost call of a function, in order of return."""
        return read_report(self._report, self._functions)
