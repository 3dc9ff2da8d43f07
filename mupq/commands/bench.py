"""Measure instructions, hashing share, stack, static data, heap and code size."""

import argparse
import time
from pathlib import Path

from mupq import ROOT, options, provenance, results
from mupq.commands._driver import drive
from mupq.job import numbered_seed
from mupq.measure import measure
from mupq.selection import Target
from mupq.suite import Attempt
from mupq.tables import counted, results_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_run_options(parser)
    parser.add_argument(
        "-i",
        "--iterations",
        type=options.iterations,
        default=1,
        metavar="N",
        help="how many seeds to measure with (default: 1)",
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    parser.add_argument(
        "--results-dir",
        type=Path,
        default=ROOT / "results",
        metavar="DIR",
        help="where results are kept (default: results/ in the tree)",
    )


def run(args: argparse.Namespace) -> int:
    targets = options.run_targets(args)
    results.check_writable(args.results_dir, is_folder=True)
    if args.json:
        results.check_writable(args.json)
    seeds = [numbered_seed(number) for number in range(args.iterations)]
    commit = provenance.commit()
    timestamp = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    measured: dict[Target, list[results.Result]] = {}

    def task(attempt: Attempt) -> str:
        figures = measure(attempt, seeds, commit)
        results.store(figures, args.results_dir, timestamp)
        measured[attempt.target] = figures
        return counted(len(seeds), "seed")

    def report() -> None:
        figures = [result for target in targets for result in measured.get(target, [])]
        if figures:
            print(f"\n{results_table(figures)}\nResults are kept in {args.results_dir}", flush=True)
        if args.json and figures:
            results.write_json(figures, args.json)
        elif args.json:
            print(f"\nNothing was measured, so {args.json} was not written.")

    return drive(targets, task, args.timeout, report)
