"""The course that test, testvectors and bench have in common."""

from collections.abc import Callable, Sequence

from mupq.console import Console
from mupq.selection import Target
from mupq.suite import Status, Task, run_suite


def drive(
    targets: Sequence[Target],
    task: Task,
    timeout: float | None,
    report: Callable[[], None] = lambda: None,
) -> int:
    """Run a task on every target, report, summarise, and give the exit status."""
    console = Console(len(targets))
    try:
        outcomes = run_suite(targets, task, timeout, console)
    finally:
        console.erase_progress()
    report()
    console.summarise(outcomes)
    statuses = {outcome.status for outcome in outcomes}
    return 0 if Status.SUCCESSFUL in statuses and Status.FAILED not in statuses else 1
