"""Builds for the host or Bochs under AddressSanitizer and UBSan, in build folders of their own."""

import os
from unittest import mock

from mupq.runners import Image
from mupq.runners.job import Job
from mupq.targets.build import Configuration, describe, make_copies
from support.firmware import EXTENDED, PLATFORMS, ROOT, require_extension, run_image

SANITISERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
# A static program cannot have their libraries. UBSan traps, and hal/bochs/ stands in for the other.
STATIC_SANITISERS = "-fsanitize=kernel-address,undefined -fsanitize-undefined-trap-on-error"
# Tracing each comparison would slow the arithmetic down severalfold, and no hash yields to it.
COVERAGE = "-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp"


def sanitisers_on(platform):
    return STATIC_SANITISERS if platform == "bochs" else SANITISERS


def build_sanitised(label, name, folder, root=None, fuzzing=False):
    """Build a program of SCHEME/IMPL, from the tree or from `root`, and copy it to `folder`."""
    platform = "host" if fuzzing else EXTENDED.get(label.partition("/")[2], "host")
    configuration = Configuration(
        PLATFORMS[platform],
        scheme_dirs=(root,) if root else (),
        build_root=ROOT / "build" / ("fuzzing" if fuzzing else "sanitised"),
        compiler="clang" if fuzzing else "gcc",
    )
    flags = f"{SANITISERS} {COVERAGE}" if fuzzing else sanitisers_on(platform)
    with mock.patch.dict(os.environ, EXTRA_CFLAGS=flags):
        build = describe(configuration)
        wanted = next(
            each
            for each in build.implementations
            if each.label == label and each.root == (root or ROOT)
        )
        folder.mkdir(parents=True, exist_ok=True)
        make_copies(build, [wanted.image_dir / name], folder)
    return Image(build, folder / name)


def run_sanitised(label, program, folder, records=(), root=None):
    """Run a program of an implementation that is named after its extension."""
    extension = label.partition("/")[2]
    require_extension(EXTENDED[extension], extension)
    image = build_sanitised(label, f"{program}.elf", folder, root)
    return run_image(image, Job(tuple(records), 1), 1800)
