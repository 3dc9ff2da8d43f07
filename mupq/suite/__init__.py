"""The course that the jobs share: build and run each selected implementation, and judge it."""

from mupq.suite.attempt import Attempt, Skipped, Task
from mupq.suite.course import Finale, Observer, Outcome, Plan, Status, run_suite

__all__ = [
    "Attempt",
    "Finale",
    "Observer",
    "Outcome",
    "Plan",
    "Skipped",
    "Status",
    "Task",
    "run_suite",
]
