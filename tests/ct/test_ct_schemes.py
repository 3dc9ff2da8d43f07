"""Our schemes under Valgrind, the trace check and the instruction check."""

import subprocess
import sys

import pytest

from mupq import ROOT
from mupq.ct.valgrind import unknown_features
from support import families
from support.smallest_sets import smallest_sets

ON_HOST = smallest_sets("host")


def cases():
    yield from (("host", "valgrind", each.label) for each in ON_HOST if not unknown_features(each))
    for platform in ("mps2-an386", "virt-a72"):
        # Portable code takes too long to emulate six times over on each core.
        tuned = [each for each in smallest_sets(platform) if "host" not in each.cores]
        yield from ((platform, "instructions", each.label) for each in tuned)


def test_the_smallest_set_of_each_version_is_found():
    labels = {label for _, _, label in cases()}
    assert {"meds13220/opt", "meds13220/m4fspeed", "meds21595/ref", "meds21595/neon"} <= labels
    assert "meds21595-parhash/neon" in labels
    assert not any(label.startswith(("meds55520", "meds9923")) for label in labels)


@pytest.mark.full
@pytest.mark.parametrize(("platform", "check", "label"), list(cases()))
def test_no_finding_over_the_matrix(platform, check, label):
    arguments = ["ct", "--matrix", "-p", platform, "--check", check, label]
    output = subprocess.run(
        [sys.executable, "-m", "mupq", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert "6 passed, 0 failed, 0 skipped" in output.stdout, output.stdout + output.stderr


@pytest.mark.full
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("label", [each.label for each in ON_HOST if unknown_features(each)])
def test_what_valgrind_cannot_run_has_equal_traces(label, compiler):
    families.check("ct", "-p", "bochs", "--check", "trace", "--compiler", compiler, label)
