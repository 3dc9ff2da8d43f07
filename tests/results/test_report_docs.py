"""The generated parts of the docs, and the data that they come from."""

import os
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from mupq import ROOT, results
from mupq.base.errors import Failure
from mupq.report.docs import parts
from mupq.report.document.blocks import TIMES
from mupq.results import families
from mupq.targets.record import read_record
from support.reports import A72, result

END = "<!-- end generated -->\n"


def tree(folder, readme, cycles=100_000_000):
    records = [result("meds13220/m4fspeed", cycles), result("meds13220/ref", 400_000_000, 2000)]
    results.write_json(records, folder / "docs/results/meds-mps2-an386.json")
    if readme:
        (folder / "README.md").write_text(readme)
    return folder


def test_the_docs_are_fresh():
    assert not list(parts.stale(ROOT)), "run `make docs`"


def test_a_changed_result_makes_the_page_and_its_chart_stale(tmp_path):
    markers = ("figures meds", "headline meds13220", "chart c.svg mps2-an386 sign meds13220")
    tree(tmp_path, "".join(f"<!-- generated: {each} -->\nold\n{END}Kept.\n" for each in markers))
    for path, text in parts.stale(tmp_path).items():
        path.write_text(text)
    assert parts.stale(tmp_path) == {}
    text = (tmp_path / "README.md").read_text()
    assert (text.count("Kept."), text.count("old")) == (3, 0)
    # pqm4 signs in 1,774M cycles, and the floor is 192 * 14 * (14**3 + 13 * 2 * 14**2) / 2.
    assert f"| meds13220 | m4fspeed | 100 | 1,000 | 4.00{TIMES} | 17.7{TIMES} | 10.5 |" in text
    assert "pqm4 (measured)" in "".join(ElementTree.parse(tmp_path / "c.svg").getroot().itertext())

    tree(tmp_path, None, cycles=110_000_000)
    assert {path.name for path in parts.stale(tmp_path)} == {"README.md", "c.svg"}


def test_the_times_of_the_files_change_nothing(tmp_path):
    tree(tmp_path, f"<!-- generated: figures meds -->\n{END}")
    again = tmp_path / "docs/results/more.json"
    results.write_json([result("meds13220/m4fspeed", 110_000_000)], again)
    pages = set()
    for time in (1, 2**31):
        os.utime(again, (time, time))
        pages.add(parts.stale(tmp_path)[tmp_path / "README.md"])
    assert len(pages) == 1


def test_timing_options_are_set_against_the_same_code_without_them(tmp_path):
    plain = result("meds13220/m4fspeed", 200_000_000)
    slow = replace(result("meds13220/m4fspeed", 300_000_000), model_options=("slow",))
    compact = replace(slow, cycles=250_000_000, flags=f"{slow.flags} -DPQC_KECCAK_COMPACT")

    def page(*records):
        results.write_json(records, tmp_path / "docs/timing-results/all.json")
        marker = f"<!-- generated: timing-options meds13220/m4fspeed -->\n{END}"
        return parts.stale(tree(tmp_path, marker))[tmp_path / "README.md"]

    text = page(compact, plain, slow)
    assert "| slow, unrolled | slow, compact |" in text
    assert f"| meds13220/m4fspeed | 200 | 1.50{TIMES} | 1.25{TIMES} |" in text
    with pytest.raises(Failure, match="without a timing option"):
        page(slow)
    with pytest.raises(Failure, match="differ in their commit"):
        page(plain, replace(slow, commit="1" * 40))


@pytest.mark.parametrize(
    ("readme", "message"),
    [
        (f"<!-- generated: table -->\n{END}", "cannot read the marker 'table'"),
        (f"<!-- generated: figures nope -->\n{END}", "no results of a family 'nope'"),
        (f"<!-- generated: headline a/b -->\n{END}", "no result for 'a/b'"),
        ("<!-- generated: figures meds -->\nProse.\n" * 2 + END, "a marker has no"),
    ],
)
def test_a_wrong_marker_is_named(tmp_path, readme, message):
    with pytest.raises(Failure, match=f"README.md: .*{message}"):
        parts.stale(tree(tmp_path, readme))


def test_the_floor_of_every_meds_set_follows_from_its_header():
    family = families.read(ROOT / "crypto_sign/meds/baselines.toml")
    assert set(family.sets) == {path.parent.name for path in ROOT.glob("crypto_sign/meds*/set.mk")}
    for name in family.sets:
        header = (ROOT / "crypto_sign" / name.removesuffix("-parhash") / "params.h").read_text()
        m, t = (int(re.search(rf"MEDS_{each} (\d+)", header)[1]) for each in "MT")
        n, rows = (m + 1, m - 2) if "MEDS_2024" in header else (m, m)
        assert family.products[name]["sign"] == t * rows * n * (m * m + (m - 1) * (m + n))


def test_every_baseline_is_set_against_implementations_that_exist():
    """A misspelt name would drop the baseline from every table without a word."""
    baselines = [each for family in families.find([ROOT]) for each in family.baselines]
    assert any(each.implementations for each in baselines)
    for baseline in baselines:
        (settings,) = ROOT.glob(f"crypto_*/{baseline.scheme}/set.mk")
        assert set(baseline.implementations) <= set(read_record(settings).words("IMPLEMENTATIONS"))


@pytest.mark.parametrize("marker", ["headline ov-Ip-pkc-skc", "figures ov"])
def test_a_ratio_of_instructions_says_so_and_one_of_cycles_does_not(tmp_path, marker):
    """On the Cortex-A72, UOV's baseline has instructions alone. On the Cortex-M4 it has cycles."""

    def shown(**place):
        record = result("ov-Ip-pkc-skc/x", 1_000_000, instructions=2_000_000, **place)
        results.write_json([record], tmp_path / "docs/results/ov.json")
        (tmp_path / "README.md").write_text(f"<!-- generated: {marker} -->\n{END}")
        return re.findall(rf"{TIMES}[^|]*", parts.stale(tmp_path)[tmp_path / "README.md"])

    assert {"(instructions)" in gain for gain in shown(**A72)} == {True}
    assert {"(instructions)" in gain for gain in shown()} == {False}


def test_pages_in_folders_are_filled(tmp_path):
    page = tree(tmp_path, "Nothing here is generated.\n") / "docs/schemes/more/meds.md"
    page.parent.mkdir(parents=True)
    page.write_text(f"<!-- generated: figures meds -->\n{END}")
    assert "| meds13220 | m4fspeed |" in parts.stale(tmp_path)[page]
