"""Show which tools are missing, and how to get them."""

import argparse

from mupq.errors import Failure
from mupq.plugin.build import api_version
from mupq.tools import needed_tools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command has no options."""


def run(args: argparse.Namespace) -> int:
    tools = needed_tools()
    missing = [tool for tool in tools if not tool.is_present()]
    width = max(len(tool.name) for tool in tools)
    for tool in tools:
        state = "MISSING" if tool in missing else "ok"
        print(f"{state:<8} {tool.name:<{width}}  {tool.purpose}")

    emulators = [t.name for t in tools if t.name.startswith("qemu-system-") and t not in missing]
    problems = [problem for name in emulators if (problem := _counting_problem(name))]
    if missing:
        packages = " ".join(dict.fromkeys(tool.package for tool in missing))
        problems.append(f"On Debian, run `make setup`, or as root: apt-get install {packages}")
    print("\n" + "\n".join(problems or ["Nothing is missing."]))
    return 1 if problems else 0


def _counting_problem(emulator: str) -> str | None:
    try:
        api_version(emulator)
    except Failure as failure:
        return str(failure)
    return None
