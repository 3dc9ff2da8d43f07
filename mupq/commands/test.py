"""Check that signatures verify, and that changed or truncated ones do not."""

import argparse

from mupq import cost, options, protocol
from mupq.commands._driver import drive
from mupq.job import Job, numbered_seed
from mupq.suite import Attempt
from mupq.tables import counted

WORK = 4  # A round trip signs and opens several times over, for its in-place and rejection checks.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_run_options(parser)
    parser.add_argument(
        "-i",
        "--iterations",
        type=options.iterations,
        metavar="N",
        help=f"round trips (default: 1 to {cost.MAX_ROUND_TRIPS}, by the implementation's cost)",
    )


def run(args: argparse.Namespace) -> int:
    def task(attempt: Attempt) -> str:
        image = attempt.image("test")
        count = args.iterations or cost.round_trips(attempt.target)

        def round_trip(number: int) -> None:
            job = Job([(numbered_seed(number), b"")])
            protocol.check_round_trip(attempt.run(image, job, WORK))

        attempt.each(range(count), round_trip, lambda number: f"round trip {number}")
        return counted(count, "round trip")

    return drive(options.run_targets(args), task, args.timeout)
