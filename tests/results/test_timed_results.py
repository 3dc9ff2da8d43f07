"""Ticks and bare instruction counts in `compare` and in every report, on made-up records."""

import csv
import io
import re
from dataclasses import fields, replace

import pytest

from mupq import results
from mupq.base.errors import Failure
from mupq.report.docs import parts
from mupq.report.document.blocks import TIMES
from mupq.report.terminal.bench import kernels_table, results_table
from mupq.results import KernelResult, Record
from support.records import command, run_of, saved, timed
from support.reports import Page

HOSTILE = '=<script>a|b",*c*_d_'
AVX2 = {"implementation": "avx2", "flags": "-O3 -g -mavx2", "extension_flags": "-mavx2"}
REF = {"implementation": "ref"}


def counted(platform, instructions=800, **more):
    bare = {"hashing_share": None, "stack_bank": None}
    return run_of(cycles=[None], platform=platform, instructions=instructions, **bare, **more)


def kernel(record, **changes):
    shared = {each.name: getattr(record, each.name) for each in fields(Record)}
    own = {"kernel": "mul", "products": 0, "floor_cycles": None, "floor_ratio": None}
    return KernelResult(**shared | changes, **own)


@pytest.fixture
def compare(tmp_path, capsys):
    def run(old, new, *options):
        paths = saved(tmp_path / "old.json", old), saved(tmp_path / "new.json", new)
        return command(capsys, "compare", *paths, *options)[:2]

    return run


@pytest.fixture
def report(tmp_path, capsys):
    def run(records):
        page, text = tmp_path / "r.html", tmp_path / "r.md"
        source = saved(tmp_path / "r.json", records)
        assert command(capsys, "report", source, "--html", page, "--markdown", text)[0] == 0
        return Page(page.read_text()), text.read_text()

    return run


@pytest.fixture
def docs(tmp_path):
    def run(marker, records):
        saved(tmp_path / "docs/results/all.json", records)
        (tmp_path / "README.md").write_text(
            f"<!-- generated: {marker} -->\n<!-- end generated -->\n"
        )
        return parts.stale(tmp_path)[tmp_path / "README.md"]

    return run


@pytest.mark.parametrize(
    ("ticks", "timing", "verdict"),
    [
        (1010, {}, "within"),
        (1110, {}, "noise"),
        (1111, {}, "WORSE"),
        (1111, {"spread": 0}, "WORSE"),
        (1111, {"spread": 0.2}, "noise"),
        (1111, {"resolution_ticks": 1}, "noise"),
        (1511, {"spread": 50}, "WORSE"),
        (901, {}, "noise"),
        (899, {}, "better"),
    ],
)
def test_compare_allows_for_the_spread_and_no_more(ticks, timing, verdict, compare):
    status, out = compare(timed(), timed([ticks], **timing))
    assert re.findall(r"timed ticks, noise .* (\w+)$", out, re.MULTILINE) == [verdict] * 3
    assert status == (verdict == "WORSE")


def test_memory_gets_no_allowance(compare):
    assert compare(timed(), timed(fields={"code_bytes": 4100}))[0] == 1


@pytest.mark.parametrize(
    "other", [{"cpu": "Other"}, {"counter": "generic timer"}, {"ticks_per_second": 3 * 10**9}]
)
def test_ticks_of_another_clock_are_never_judged(other, compare):
    status, out = compare(timed(), timed([500], **other), "--allow-unlike", "--allow-missing")
    assert status == 1 and "nothing is comparable" in out
    assert f"-> {next(iter(other.values()))} (" in out
    assert "-50" not in out and "better" not in out


def test_a_rate_that_is_measured_a_little_differently_is_the_same_clock(compare):
    assert compare(timed(), timed(ticks_per_second=2_500_100_000))[0] == 0


def test_a_median_is_unlike_a_fastest_call(compare):
    status, out = compare(timed(), timed(varied=True))
    assert status == 1 and "only the new run's calls varied" in out


def test_a_host_result_with_no_time_still_passes_and_is_superseded(compare):
    untimed = [replace(each, timing=None, cycles_source=None) for each in timed([None])]
    status, out = compare(untimed, timed())
    assert (status, out.count("gained")) == (0, 3)
    assert compare(timed(), untimed)[1].count("LOST") == 3
    assert results.latest(untimed + timed()) == timed()
    assert len(results.latest(timed() + timed(cpu="Other"))) == 6


@pytest.mark.parametrize(
    "damage", [{"timing": None}, {"cycles": None}, {"cycles_source": "measured"}]
)
def test_ticks_without_their_method_are_refused(damage, tmp_path):
    assert results.load([saved(tmp_path / "a.json", timed())]) == (timed(), [])
    records, problems = results.load(
        [saved(tmp_path / "a.json", timed(), lambda r: r.update(damage))]
    )
    assert not records and "timed" in problems[0]


def test_the_terminal_keeps_ticks_out_of_the_column_of_cycles():
    both = run_of(cycles=[1, 2]) + timed([7777, 7777], cpu="Toy\x1b[2J\nCPU", varied=True)
    for text in (results_table(both), kernels_table(list(map(kernel, both)))):
        cycles, ticks, *_ = text.split("\n\n")
        assert "7,777" not in cycles and "cycles" not in ticks
        assert re.search(r"timed ticks +spread.*7,777 +10\.0%~", ticks, re.DOTALL)
        assert "timed cycles" not in text and "\x1b" not in text
        assert re.search("timed by the TSC of Toy.*CPU, at 2,500 million", text)
        assert "Nothing here ran on hardware" not in text


def test_a_report_shows_ticks_with_their_method_and_the_cpu_as_text(report):
    page, text = report(timed([4000], fields=REF, cpu=HOSTILE) + timed(fields=AVX2, cpu=HOSTILE))
    assert page.tables["Gain over the reference"] == [["toy/avx2", *[f"4.00{TIMES}"] * 3]]
    assert page.tables["Each operation"][0][3:5] == ["1,000", "10.0%"]
    assert f"the TSC of {HOSTILE}" in page.text and "-mavx2, for toy/avx2" in page.text
    assert [tag for tag, _ in page.tags].count("script") == 1  # The one that sorts tables.
    assert "1,000 ticks" in page.text and not re.search(r"(timed|\d) cycles", page.text + text)
    assert "| ticks | spread |" in text and r"=\<script\>a\|b" in text


@pytest.mark.parametrize("other", [{"run_id": "run2"}, {"cpu": "Other"}, {"varied": True}])
def test_no_gain_is_taken_over_code_that_was_timed_apart(other, docs):
    reference = timed([4000], fields=REF | {"scheme": "bikel1"})
    tuned = AVX2 | {"scheme": "bikel1"}
    assert f"4.00{TIMES}" in docs("figures bike", reference + timed(fields=tuned))
    assert TIMES not in docs("figures bike", reference + timed(fields=tuned, **other))


def test_pqm4s_tables_keep_ticks_apart_and_can_be_read_back(tmp_path, capsys):
    source = saved(tmp_path / "a.json", timed([7777], cpu=HOSTILE))
    out = command(capsys, "convert", "csv", source)[1]
    theirs, ours = out.split("Timed Evaluation")
    assert "7777" not in theirs and "Sign [ticks] (mean)" in ours and "toy,opt,10.0,10.0" in ours
    rows = list(csv.reader(io.StringIO(out)))
    assert {len(row) for row in rows} == {11}
    assert rows[-1][0].startswith(f"Ticks, which are not cycles, are timed by the TSC of {HOSTILE}")
    assert "<script>" not in command(capsys, "convert", "md", source)[1]
    (tmp_path / "a.csv").write_text(out)
    status, out, _ = command(capsys, "compare", tmp_path / "a.csv", source, "--allow-unlike")
    assert status == 0 and "0 changed, 3 unchanged" in out


@pytest.mark.parametrize("platform", ["virt-a76", "virt-max"])
def test_a_platform_with_no_model_claims_no_cycles(platform, compare, report, docs):
    scheme = {"scheme": "meds13220"}
    records = counted(platform, 4_000_000, **REF, **scheme) + counted(
        platform, 10**6, **AVX2, **scheme
    )
    page, text = report(records)
    assert page.tables["Gain over the reference, in instructions"][0][1] == f"4.00{TIMES}"
    figures, headline = docs("figures meds", records), docs("headline meds13220", records)
    assert "| code | instructions |" in figures and f"### {platform}" not in figures
    assert f"| avx2 | 1,000 / 1,000 / 1,000 | 500 / 500 / 500 | 4.00{TIMES} |" in figures
    assert ", instructions | 1,000 /" in headline and "cycles" not in headline
    for shown in (results_table(records), kernels_table([kernel(records[0])]), text, figures):
        assert "so no cycles are claimed" in shown.replace(
            "\n", " "
        ) and "None" not in shown.replace("None of", "")
    status, out = compare(counted(platform), counted(platform, 900))
    assert status == 1 and re.findall(r"(\w+ \w+) +800 +900", out) == ["measured instructions"] * 3


def test_a_headline_prefers_ticks_to_instructions(docs):
    scheme = {"scheme": "meds13220"}
    records = timed([2000], fields=scheme) + counted("virt-a76", **scheme)
    headline = docs("headline meds13220", records)
    assert headline.count("| meds13220/") == 1 and "instructions" not in headline


def test_the_docs_tabulate_ticks_and_instructions(docs):
    host = timed([2000], fields={"scheme": "meds13220"}, cpu=HOSTILE)
    figures = docs("figures meds", host)
    assert "| code | timed ticks | spread |" in figures and "10.0% / 10.0% / 10.0%" in figures
    assert "<script>" not in figures + docs("headline meds13220", host)
    sources = (run_of()[0], counted("virt-a76")[0], host[0], timed(fields=AVX2, cpu=HOSTILE)[0])
    records = [kernel(each, scheme="lib") for each in sources]
    table = docs("kernels lib", records)
    assert "| mps2-an386, modelled | virt-a76, instructions | host opt, timed ticks |" in table
    assert "| mul | 1.00 | 0.800 | 2.00 | 1.00 |" in table
    with pytest.raises(Failure, match="several runs"):
        docs("kernels lib", [*records, kernel(timed(run_id="run2", fields=REF)[0], scheme="lib")])
