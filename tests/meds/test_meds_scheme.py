"""Whole MEDS operations: known answers, round trips, and the promises of api.h."""

import functools
import itertools
import re

import pytest

from mupq.targets.cost import cost_of
from support.families import cases_elsewhere, check, platform_of, run_program
from support.firmware import EMULATED, NO_FPU, ROOT
from support.meds import QUICK, ROUND_1_SETS, cases


def cheap(each):
    """Known answers cover every implementation. The costlier checks leave out the slowest.

    In Bochs, a round trip with its sweep takes over half a second for each unit of cost.
    """
    return cost_of(each) <= (300 if platform_of(each) == "bochs" else 5000)


@pytest.mark.parametrize(
    ("platform", "label"),
    cases(quick={*QUICK, "meds21595-parhash/opt", "meds167717/opt"})
    + cases_elsewhere("meds13220/m4fspeed", "meds13220/m4fstack")
    + cases_elsewhere("meds21595/m4fspeed", platforms=[NO_FPU]),
)
def test_known_answers(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.full
@pytest.mark.parametrize("platform", EMULATED)
@pytest.mark.parametrize("label", ["meds21595/ref", "meds21595/opt"])
def test_portable_code_on_both_cores(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.parametrize(
    ("platform", "label"), cases(cheap, quick={"meds13220/opt", "meds13220/m4fspeed"})
)
def test_round_trip(platform, label):
    check("test", "-i", 1, "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases(cheap))
def test_interface(platform, label):
    output = run_program(platform, label, "api_test")
    assert output.lines == ["OK failing_generator", "OK detached"]


@pytest.mark.parametrize("scheme", ROUND_1_SETS)
def test_every_challenge_fits_the_path(scheme):
    """The verifier reads one seed for each open subtree, and so relies on this."""
    text = (ROOT / "crypto_sign" / scheme / "params.h").read_text()
    t, w, room = (
        int(re.search(rf"MEDS_{name} (\d+)", text)[1]) for name in ("T", "W", "PATH_SEEDS")
    )

    @functools.cache
    def most_seeds(width, rounds):
        """For a subtree that has `rounds` real leaves, by the number of them that are hidden."""
        if rounds == 0 or width == 1:
            return [rounds, 0][: rounds + 1]
        half = width // 2
        left, right = most_seeds(half, min(rounds, half)), most_seeds(half, max(rounds - half, 0))
        most = [1] + [0] * min(w, rounds)
        for (i, a), (j, b) in itertools.product(enumerate(left), enumerate(right)):
            if 0 < i + j <= w:
                most[i + j] = max(most[i + j], a + b)
        return most

    assert w // 2 < most_seeds(1 << (t - 1).bit_length(), t)[w] <= room
