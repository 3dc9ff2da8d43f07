"""The options that the commands share, checked and turned into targets."""

import argparse
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mupq import ROOT
from mupq.build import OPTIMISATIONS, Build, Configuration, describe
from mupq.errors import UsageError, quote, suggestion
from mupq.platforms import DEFAULT_PLATFORM, PLATFORMS, find_platform
from mupq.selection import Target, select

MAX_ITERATIONS = 100_000

# make and its shell give a meaning to most other characters, and have no way to quote them all.
_UNSAFE_IN_PATH = re.compile(r"[^\w./+@-]")
_UNSAFE_IN_NAME = re.compile(r"[^A-Za-z0-9_.+-]")


def add_selection(parser: argparse.ArgumentParser, default_platform: str) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="SCHEME[/IMPL]", help="names or globs (default: everything)"
    )
    parser.add_argument(
        "-p",
        "--platform",
        action="append",
        help=f"{', '.join(PLATFORMS)}; may be repeated (default: {default_platform})",
    )
    parser.add_argument("--exclude", action="store_true", help="take everything but the names")
    parser.add_argument(
        "--scheme-dir",
        action="append",
        type=Path,
        metavar="DIR",
        help="also take schemes from DIR/crypto_sign/; may be repeated",
    )


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add_selection(parser, DEFAULT_PLATFORM)
    parser.add_argument(
        "-o",
        "--opt",
        type=_optimisation,
        default="speed",
        metavar="|".join(OPTIMISATIONS),
        help="what to optimise for (default: speed)",
    )
    parser.add_argument("-l", "--lto", action="store_true", help="link-time optimisation")
    parser.add_argument("--no-aio", action="store_true", help="pqm4's flag; changes nothing")
    parser.add_argument(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help="limit for one run (default: follows from the implementation's cost)",
    )
    parser.add_argument(
        "--build-dir", type=Path, metavar="DIR", help="where to build (default: build/ in the tree)"
    )


def iterations(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= MAX_ITERATIONS:
        raise argparse.ArgumentTypeError(
            f"expected a whole number from 1 to {MAX_ITERATIONS}, not {quote(text)}"
        )
    return int(text)


def run_targets(args: argparse.Namespace, stack_bank: str | None = None) -> list[Target]:
    """The targets of a command that took `add_run_options`."""
    build_root = _for_make(args.build_dir) if args.build_dir else Path("build")
    builds = describe_builds(args, [DEFAULT_PLATFORM], args.opt, args.lto, build_root)
    if stack_bank:
        if not any(build.stack_bank for build in builds):
            names = " or ".join(build.platform.name for build in builds)
            raise UsageError(f"--stack-bank does not apply to {names}: its RAM has no banks")
        builds = [
            describe(replace(build.configuration, stack_bank=stack_bank))
            if build.stack_bank
            else build
            for build in builds
        ]
    return select(builds, args.names, args.exclude)


def describe_builds(
    args: argparse.Namespace,
    default_platforms: Sequence[str],
    opt: str = "speed",
    lto: bool = False,
    build_root: Path = Path("build"),
) -> list[Build]:
    platforms = [find_platform(name) for name in dict.fromkeys(args.platform or default_platforms)]
    folders = dict.fromkeys(path.resolve() for path in args.scheme_dir or ())
    roots = tuple(_scheme_root(folder) for folder in folders if folder != ROOT)
    builds = [
        describe(Configuration(platform, opt, lto, scheme_dirs=roots, build_root=build_root))
        for platform in platforms
    ]
    for root in roots:
        if not any(each.root == root for each in builds[0].implementations):
            raise UsageError(f"--scheme-dir {root} holds no folder crypto_sign/SCHEME/IMPL/")
    return builds


def _scheme_root(folder: Path) -> Path:
    if not folder.is_dir():
        raise UsageError(f"--scheme-dir {folder} is not a folder")
    if not (folder / "crypto_sign").is_dir():
        raise UsageError(f"--scheme-dir {folder} holds no folder crypto_sign/")
    # make passes over a misnamed folder, which here would look like a pass for all the others.
    for pattern in ("crypto_sign/*/", "crypto_sign/*/*/"):
        for inner in folder.glob(pattern):
            _refuse(_UNSAFE_IN_NAME.search(inner.name), inner)
    return _for_make(folder)


def _for_make(path: Path) -> Path:
    path = path.resolve()
    _refuse(_UNSAFE_IN_PATH.search(str(path)), path)
    return path


def _refuse(unsafe: re.Match[str] | None, path: Path) -> None:
    if unsafe:
        raise UsageError(f"make cannot use {str(path)!r}: rename it without {unsafe[0]!r}")


def _optimisation(text: str) -> str:
    if text not in OPTIMISATIONS:
        hint = suggestion(text, OPTIMISATIONS)
        raise argparse.ArgumentTypeError(f"unknown optimisation {quote(text)}; {hint}")
    return text


def seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number, not {quote(text)}")
    return seconds
