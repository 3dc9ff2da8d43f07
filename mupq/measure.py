"""Taking one implementation's figures. docs/figures.md gives the method."""

import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mupq import ROOT, protocol, provenance
from mupq.errors import Failure
from mupq.job import Job
from mupq.plugin import Counter
from mupq.results import Result, Sample
from mupq.run import Image
from mupq.sizes import Sizes, archive_sizes
from mupq.suite import Attempt

_ARCHIVE = "libscheme.a"


def measure(attempt: Attempt, seeds: Sequence[bytes], commit: str | None) -> list[Result]:
    """One result for each operation."""
    image = attempt.image("speed", _ARCHIVE)
    sizes = archive_sizes(attempt.folder / _ARCHIVE)
    runs = attempt.each(
        seeds, lambda seed: _samples(attempt, image, seed), lambda seed: f"seed {seeds.index(seed)}"
    )
    return [
        _result(attempt, operation, [run[operation] for run in runs], sizes, commit)
        for operation in runs[0]
    ]


def _samples(attempt: Attempt, image: Image, seed: bytes) -> dict[str, Sample]:
    """One run gives every figure: the firmware measures memory while the plugin counts."""
    primitive = attempt.target.implementation.primitive
    job = Job([(seed, b"")])
    emulator = image.build.platform.emulator
    if emulator is None:
        usage = protocol.read_usage(attempt.run(image, job), primitive)
        return {
            operation: Sample(seed.hex(), None, None, used.stack_bytes, used.heap_bytes)
            for operation, used in usage.items()
        }

    functions = [f"measured_{operation}" for operation in protocol.OPERATIONS[primitive]]
    work_dir = Path(tempfile.mkdtemp(dir=attempt.folder))
    cache_dir = ROOT / image.build.configuration.build_root / "plugin"
    counter = Counter(image.elf, functions, emulator, work_dir, cache_dir)
    lines = attempt.run(image, job, emulator_arguments=counter.qemu_arguments())
    usage = protocol.read_usage(lines, primitive)
    regions = counter.read()
    if (seen := [region.function for region in regions]) != functions:
        raise Failure(f"the plugin counted calls of {seen} instead of {functions}")
    return {
        operation: Sample(
            seed.hex(),
            region.instructions,
            region.hashing_instructions,
            used.stack_bytes,
            used.heap_bytes,
        )
        for (operation, used), region in zip(usage.items(), regions, strict=True)
    }


def _result(
    attempt: Attempt, operation: str, samples: Sequence[Sample], sizes: Sizes, commit: str | None
) -> Result:
    build, implementation = attempt.build, attempt.target.implementation
    emulator = build.platform.emulator
    counts = [sample.instructions for sample in samples if sample.instructions is not None]
    hashing = sum(sample.hashing_instructions or 0 for sample in samples)
    return Result(
        scheme=implementation.scheme,
        implementation=implementation.name,
        root=None if implementation.root == ROOT else str(implementation.root),
        platform=build.platform.name,
        operation=operation,
        instructions=_median(counts) if counts else None,
        instructions_min=min(counts, default=None),
        instructions_max=max(counts, default=None),
        instructions_source="measured" if counts else None,
        hashing_share=round(hashing / sum(counts), 6) if counts else None,
        stack_bytes=max(sample.stack_bytes for sample in samples),
        static_bytes=sizes.static_bytes,
        heap_bytes=max(sample.heap_bytes for sample in samples),
        code_bytes=sizes.code_bytes,
        large_ram=build.configuration.large_ram,
        samples=tuple(samples),
        compiler=provenance.version_of(build.cc),
        flags=build.cflags,
        emulator=provenance.version_of(emulator) if emulator else None,
        commit=commit,
    )


def _median(counts: Sequence[int]) -> int:
    """Rounded down, where it falls between two counts."""
    return (statistics.median_low(counts) + statistics.median_high(counts)) // 2
