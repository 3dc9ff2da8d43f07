"""Every family's `opt` against its `ref`, under AddressSanitizer and UBSan."""

import hashlib

import pytest

from mupq.runners.job import Job, numbered_seed
from mupq.targets.cost import cost_of
from support.families import IMPLEMENTATIONS, cheapest_of_each_family, plant
from support.firmware import run_image
from support.sanitised import build_sanitised

MANY_SEEDS = 200
BUDGET = 20_000  # Of cost, for each set but a family's cheapest.
MAKING = "return signed_message_make("

PORTABLE = {each.scheme for each in IMPLEMENTATIONS if each.name == "opt"}
CHEAPEST = [each.scheme for each in cheapest_of_each_family("ref") if each.scheme in PORTABLE]
LONG_RUNS = [
    (each.scheme, MANY_SEEDS if each.scheme in CHEAPEST else BUDGET // cost_of(each))
    for each in IMPLEMENTATIONS
    if each.name == "ref" and each.scheme in PORTABLE and cost_of(each) <= BUDGET
]


def compare(scheme, seeds, folder, opt_root=None):
    images = [
        build_sanitised(f"{scheme}/{name}", "kat.elf", folder / name, root)
        for name, root in (("ref", None), ("opt", opt_root))
    ]
    for number in range(min(seeds, MANY_SEEDS)):
        # The lengths pass every place in a hash block.
        job = Job([(numbered_seed(number), hashlib.shake_128(b"%d" % number).digest(number))])
        outputs = [run_image(image, job, 1800) for image in images]
        for output in outputs:
            assert output.status == 0, f"seed {number}: {output.stdout[-200:]}\n{output.stderr}"
            assert "pk:" in output.lines
        same = outputs[0].lines == outputs[1].lines
        assert same, f"seed {number}: opt and ref differ"


@pytest.mark.parametrize(
    ("scheme", "seeds"),
    [(scheme, 1) for scheme in CHEAPEST]
    + [pytest.param(*run, marks=pytest.mark.full) for run in LONG_RUNS],
)
def test_opt_agrees_with_ref(tmp_path, scheme, seeds):
    compare(scheme, seeds, tmp_path)


@pytest.mark.full
@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("opt/sample.c", "0x8000 - MEDS_Q", "0x7FFF - MEDS_Q", "opt and ref differ"),
        ("attached.c", MAKING, f"sm[CRYPTO_BYTES + mlen] = 0; {MAKING}", "AddressSanitizer"),
        ("opt/primitives.c", "int32_t sum = 0;", "int32_t sum = INT32_MAX;", "integer overflow"),
    ],
    ids=["q is sampled", "a one-byte overrun", "a sum overflows"],
)
def test_a_planted_fault_is_found(tmp_path, file, old, new, complaint):
    plant(tmp_path, "meds13220", file, old, new)
    with pytest.raises(AssertionError, match=complaint):
        compare("meds13220", 20, tmp_path / "images", opt_root=tmp_path)
