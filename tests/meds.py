"""The MEDS implementations as test parameters, and ways to run them."""

import shutil
import subprocess
import sys
from fnmatch import fnmatch

import pytest
from support import PLATFORMS, ROOT, run_firmware

from mupq.build import Configuration, describe

# What `make check` covers: the smallest set of each version. A lazy 2024 signature is too slow.
QUICK = {"meds13220/*", "meds21595/opt", "meds21595/m4fspeed", "meds21595/neon", "meds21595/ref"}
ROUND_1_SETS = ["meds9923", "meds13220", "meds41711", "meds55604", "meds134180", "meds167717"]
CORE_PLATFORMS = {"host": "host", "cortex-m4": "mps2-an386", "aarch64": "virt-a72"}
IMPLEMENTATIONS = [
    each
    for each in describe(Configuration(PLATFORMS["host"])).implementations
    if each.scheme.startswith("meds")
]


def cases(wanted=lambda each: True, quick=QUICK):
    """(platform, SCHEME/IMPL) for each: portable code on the host, the rest on its core.

    Those that match no glob in `quick` are left to `make check-all`.
    """
    return [
        pytest.param(
            CORE_PLATFORMS["host" if "host" in each.cores else each.cores[0]],
            each.label,
            id=each.label,
            marks=[] if any(fnmatch(each.label, glob) for glob in quick) else [pytest.mark.full],
        )
        for each in IMPLEMENTATIONS
        if wanted(each)
    ]


def tuned(each):
    return each.name != "ref"


def pqcortex(*arguments):
    command = [sys.executable, "-m", "mupq", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3600)


def run_program(platform, label, program, root=None, **options):
    """Run one of the family's test programs, from the tree or from a copy at `root`."""
    folder = "crypto_sign"
    if root:
        folder = f"outside{root}/crypto_sign"
        options |= {"scheme_dirs": (root,), "build_root": root / "build"}
    return run_firmware(platform, f"{folder}/{label}/{program}.elf", timeout=1800, **options)


def plant(root, scheme, file, old, new):
    """Copy the family and one set to `root`, with one change to a file of the family."""
    for name in ("meds", scheme):
        shutil.copytree(ROOT / "crypto_sign" / name, root / "crypto_sign" / name)
    path = root / "crypto_sign/meds" / file
    text = path.read_text()
    assert old in text, f"{file} no longer holds the text that this fault replaces"
    path.write_text(text.replace(old, new))
