"""Builds the worker on the widest form of the toolbox that this CPU can run."""

from dataclasses import dataclass
from pathlib import Path

from mupq import ROOT
from mupq.runners import runner_for
from mupq.targets.build import Configuration, Implementation, describe, make_copies
from mupq.targets.platforms import PLATFORMS


@dataclass(frozen=True)
class Worker:
    program: Path
    kernels: str
    """The extension that it is built with, or "portable"."""


def build_worker(build_root: Path) -> Worker:
    """Several processes may ask at once."""
    build = describe(Configuration(PLATFORMS["host"], build_root=build_root))
    runner = runner_for(build.platform)
    runnable = [
        form
        for form in (each.implementation for each in build.libraries)
        if form.scheme == "qcmdpc" and not runner.why_not_running(form.extension)
    ]
    widest = max(runnable, key=_feature_count)
    program = widest.image_dir / "dfr-worker"
    make_copies(build, [program], None)
    return Worker(ROOT / program, widest.extension.name if widest.extension else "portable")


def _feature_count(form: Implementation) -> int:
    return len(form.extension.features) if form.extension else 0
