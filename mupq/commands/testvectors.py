"""Compare a scheme's outputs with known answers, or failing those with a host build's."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from mupq import options, protocol
from mupq.boards.session import Step
from mupq.build import Implementation
from mupq.commands._driver import drive
from mupq.errors import Failure, UsageError
from mupq.kat import Record, read_kat
from mupq.selection import Target
from mupq.suite import Attempt
from mupq.surf_vectors import compare_with_host
from mupq.tables import counted

MAX_MISMATCHES_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_run_options(parser)
    options.add_board_options(parser)
    parser.add_argument(
        "--kat",
        type=Path,
        metavar="FILE",
        help="a NIST .rsp file, or records with FIELD_sha256 (default: each scheme's kat.txt)",
    )


def run(args: argparse.Namespace) -> int:
    given = read_kat(args.kat) if args.kat else None
    targets = options.run_targets(args)
    if args.kat and not args.names:
        targets = _targets_of_file(targets, args.kat)

    def task(attempt: Attempt) -> str:
        records = given or _kept_records(attempt.target.implementation)
        return _check(attempt, records) if records else compare_with_host(attempt)

    return drive(targets, task, args.timeout, settings=options.board_settings(args, targets))


def _targets_of_file(targets: list[Target], path: Path) -> list[Target]:
    """A file's answers are one scheme's: the only one there is, or the one it is named after."""
    schemes = sorted({target.implementation.scheme for target in targets})
    if len(schemes) == 1:
        return targets
    stem = path.name.partition(".")[0]
    if stem not in schemes:
        raise UsageError(f"name the scheme that {path} is for: {', '.join(schemes)}")
    return [target for target in targets if target.implementation.scheme == stem]


def _kept_records(implementation: Implementation) -> list[Record]:
    path = implementation.scheme_dir / "kat.txt"
    if not path.exists():
        return []
    try:
        return read_kat(path)
    except UsageError as error:
        raise Failure(str(error)) from error


def _check(attempt: Attempt, records: Sequence[Record]) -> str:
    image = attempt.image("kat")

    def difference(record: Record, lines: list[str]) -> str | None:
        produced = protocol.read_buffers(lines, attempt.target.implementation.primitive)
        found = record.first_difference(produced)
        return found and f"{record.name}: {found}"

    steps = [
        Step(each.name, (each.seed, each.message), partial(difference, each)) for each in records
    ]
    differences = attempt.take(image, steps)
    total = counted(len(records), "record")
    if mismatches := [found for found in differences if found]:
        lines = [f"mismatch in {len(mismatches)} of {total}", *mismatches[:MAX_MISMATCHES_SHOWN]]
        if len(mismatches) > MAX_MISMATCHES_SHOWN:
            lines.append(f"and {len(mismatches) - MAX_MISMATCHES_SHOWN} more")
        raise Failure("\n".join(lines))
    fields = protocol.KAT_FIELDS[attempt.target.implementation.primitive]
    absent = {field: sum(field not in each.answers for each in records) for field in fields}
    gaps = ", ".join(f"{number} without {field}" for field, number in absent.items() if number)
    return f"{total} matched" + (f" ({gaps})" if gaps else "")
