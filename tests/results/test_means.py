"""An operation whose cost varies with the seed is shown as a mean, beside means of like seeds."""

import statistics

import pytest

from mupq import cli, results
from mupq.base.errors import Failure
from mupq.report.docs import figures
from mupq.report.document.blocks import ABSENT, TIMES
from mupq.results import Sample, families, gains
from mupq.results.runs import gather
from support.reports import Page, result

BASELINES = """
means = ["sign"]
sets.demo = {}

[[baselines]]
name = "quick"
core = "cortex-m4"
cycles_source = "modelled"
source = "Invented."
implementations = ["fast"]
seeds = 3
sets.demo = { cycles = [0, 600e3, 50e3], stack = [0, 9000, 0] }
"""
FAST = (100_000, 200_000, 900_000)
"""Cycles under each seed. Their median is half of their mean."""


def family(root, text=BASELINES):
    path = root / "crypto_sign/demo/baselines.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return families.read(path)


def seeded(root, name, cycles, operation="sign"):
    samples = tuple(Sample(f"{n}", None, each, None, None, 9, 0) for n, each in enumerate(cycles))
    return result(
        f"demo/{name}",
        int(statistics.median(cycles)),
        operation=operation,
        cycles_mean=sum(cycles) // len(cycles),
        samples=samples,
        root=str(root),
    )


def test_a_baseline_is_set_against_the_mean_of_its_own_seeds_and_implementation(tmp_path):
    demo = family(tmp_path)
    (baseline,) = demo.baselines

    def run(name, cycles):
        records = [seeded(tmp_path, name, cycles, each) for each in ("sign", "verify")]
        return gather(records, [demo])[0]

    assert gains.over_baseline(run("fast", FAST), baseline, "sign") == 1.5
    assert gains.over_baseline(run("fast", FAST), baseline, "verify") == 0.25
    assert gains.over_baseline(run("fast", FAST[:1]), baseline, "sign") is None
    assert gains.over_baseline(run("fast", FAST[:1]), baseline, "verify") == 0.5
    assert gains.baselines_of(run("fast", FAST)) == [baseline]
    assert gains.baselines_of(run("small", FAST)) == []


def test_the_manual_shows_means_in_thousands_and_gains_over_shared_seeds(tmp_path):
    demo = family(tmp_path)
    runs = gather([seeded(tmp_path, "fast", FAST), seeded(tmp_path, "ref", [700_000])], [demo])
    page = " ".join(figures.figures(demo, runs).split())
    assert "counts are in thousands" in page
    assert f"| fast | 3 | 400 | 1,000 | 7.00{TIMES} | 1.50{TIMES} |" in page
    assert f"| ref | 1 | 700 | 1,000 | {ABSENT} | {ABSENT} |" in page
    assert "| quick (modelled) | 3 | 600 | 9,000 |" in page
    assert "- quick, set against our fast: Invented." in page
    assert "-i 3 --json docs/results/demo-mps2-an386.json 'demo*/fast'" in page
    assert "an386 --json docs/results/demo-mps2-an386-1.json 'demo*/ref'" in page
    headline = " ".join(figures.headline(runs[:1], runs).split())
    assert "| thousand cycles |" in headline and "| 400 |" in headline
    assert "The count for sign is a mean over 3 seeds in demo/fast" in headline


def test_a_namesake_stands_beside_it_as_a_mean_and_takes_no_baseline(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    family(ours)
    records = [seeded(ours, "fast", FAST), seeded(theirs, "fast", [2 * each for each in FAST])]
    source, html = tmp_path / "in.json", tmp_path / "out.html"
    results.write_json(records, source)
    assert cli.main(["report", str(source), "--html", str(html)]) == 0
    tables = Page(html.read_text()).tables
    assert [(row[0], row[1], row[3]) for row in tables["Each operation"]] == [
        (f"demo/fast ({ours})", "sign (mean of 3 seeds)", "400,000"),
        (f"demo/fast ({theirs})", "sign (mean of 3 seeds)", "800,000"),
    ]
    assert [row[0] for row in tables["Gain over published baselines"]] == [f"demo/fast ({ours})"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seeds = 3", "", "'seeds' is missing"),
        ("seeds = 3", "seeds = 0.5", "seeds must be a whole number"),
        ('["sign"]', '["decaps"]', "unknown operation 'decaps'"),
        ('["fast"]', '"fast"', "implementations must be a list"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, old, new, message):
    with pytest.raises(Failure, match=message):
        family(tmp_path, BASELINES.replace(old, new))
