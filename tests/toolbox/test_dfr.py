"""`pqcortex dfr`: its bounds, its trials against the Python model, and its state file."""

import contextlib
import json
import math
import os
import pty
import signal
import struct
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from mupq import cli
from mupq.base import places
from mupq.dfr import bounds, estimate, state
from mupq.dfr.build import build_worker
from mupq.dfr.experiment import Experiment, papers_fakes
from mupq.runners import host
from mupq.runners.host import cpu_features
from mupq.targets.build import Configuration, describe
from support import toolbox as model
from support.firmware import PLATFORMS, require_extension

SMALL = ("-r", "523", "-w", "15", "-t", "26", "--delta", "1")
SMALL_EXPERIMENT = Experiment("bitflip", 523, 15, 26, 1, 20, 0, 0, 0)
TIMINGS = ("cpu_seconds", "trials_per_cpu_second", "commit")


@pytest.fixture(scope="module")
def worker():
    return build_worker(places.build_root())


@pytest.fixture
def dfr(worker, tmp_path, monkeypatch, capsys):
    """Runs the command, and gives its result less the timings, or else its error message."""
    monkeypatch.setattr(places, "RESULTS_DIR", tmp_path / "results")
    monkeypatch.setattr(estimate, "build_worker", lambda _: worker)

    def run(*arguments, status=0):
        result = tmp_path / "result.json"
        found = cli.main(["dfr", "--json", str(result), *map(str, arguments)])
        run.output = capsys.readouterr()
        assert found == status, run.output.err
        if status:
            return run.output.err
        return {k: v for k, v in json.loads(result.read_text()).items() if k not in TIMINGS}

    return run


# ---- Bounds ----


@pytest.mark.parametrize(
    ("failures", "published"),
    [(0, "3.000e-08"), (1, "3.689e-08"), (2, "5.572e-08"), (4, "8.767e-08"), (7, "1.306e-07")],
)
def test_the_papers_bound_gives_its_table(failures, published):
    assert f"{bounds.papers_bound(failures, 10**8):.3e}" == published


def test_the_papers_bound_turns_normal_at_20_failures():
    assert bounds.papers_bound(19, 10**6) == pytest.approx(56.896 / 2e6, rel=1e-4)  # chi2 tables
    assert bounds.papers_bound(20, 100) == pytest.approx(0.2 + 1.96 * 0.04)
    assert bounds.papers_bound(0, 2) == bounds.papers_bound(25, 25) == 1


@pytest.mark.parametrize("confidence", [0.95, 0.975])
@pytest.mark.parametrize(("n", "trials"), [(0, 1), (0, 50), (1, 2), (3, 40), (99, 100), (120, 300)])
def test_the_exact_bound_leaves_the_stated_tail(n, trials, confidence):
    p = Fraction(bounds.clopper_pearson(n, trials, confidence))
    tail = sum(math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(n + 1))
    assert float(tail) == pytest.approx(1 - confidence, rel=1e-7)


def test_the_exact_bound_at_its_extremes():
    assert bounds.clopper_pearson(5, 5, 0.95) == 1
    for trials in (10**8, 10**15):
        # Poisson's limit has 2n + 2 degrees of freedom: the paper's formula for one failure more.
        for n in (0, 1, 7, 18):
            ratio = bounds.clopper_pearson(n, trials, 0.975) / bounds.papers_bound(n + 1, trials)
            assert ratio == pytest.approx(1, rel=1e-6)
    normal = 0.25 + 1.644854 * math.sqrt(0.25 * 0.75 / 10**7)
    assert bounds.clopper_pearson(25 * 10**5, 10**7, 0.95) == pytest.approx(normal, abs=3e-7)


# ---- Trials ----


def modelled(x, number):
    prf = model.Prf(struct.pack("<QQ16x", x.seed, number))
    key = [prf.block(x.w, x.fakes, x.r)[1] for _ in range(2)]
    error = model.split_error(prf.weight_list(x.t, 2 * x.r), x.r)
    first = model.syndrome(error, key, x.r)
    estimate, s, trace = model.bit_flip(first, key, x.r, x.delta, x.limit, x.alpha, prf)
    return "undecoded" if s else len(trace) if estimate == error else "wrong"


@pytest.mark.parametrize(
    "x",
    [
        replace(SMALL_EXPERIMENT, seed=2**64 - 1, limit=14),
        replace(SMALL_EXPERIMENT, decoder="reduced-weight", alpha=2),
        replace(SMALL_EXPERIMENT, decoder="fake-bits", fakes=9),
        Experiment("bitflip", 13, 3, 2, 0, 20, 0, 0, 5),
    ],
    ids=lambda x: f"{x.decoder}-{x.r}",
)
def test_each_trial_follows_from_seed_and_number(x, dfr):
    options = [text for name, value in x.settings.items() for text in (f"--{name}", value)]
    result = dfr("--decoder", x.decoder, *options, "-n", 60)
    outcomes = [modelled(x, number) for number in range(60)]
    counts = Counter(outcomes)
    assert counts["undecoded"] and (counts["wrong"] or x.r > 13)
    for name in ("undecoded", "wrong"):
        assert result[name] == counts.pop(name, 0)
    assert result["histogram"] == {str(n): count for n, count in counts.items()} != {}
    assert result["first_failures"] == [n for n in range(60) if outcomes[n] not in counts][:20]
    assert result["leaks_key"] == ("LEAKS THE KEY" in dfr.output.out) == (x.fakes > 0)


def test_the_papers_decoder_takes_13_iterations(dfr):
    result = dfr("-n", 500)
    settings = [result[name] for name in ("r", "w", "t", "delta", "limit")]
    assert settings == [32719, 137, 264, 6, 20]
    assert 12.5 <= result["mean_iterations"] <= 13.5
    assert (result["failures"], sum(result["histogram"].values())) == (0, 500)
    assert result["bound_exact_95"] == pytest.approx(1 - 0.05 ** (1 / 500))
    assert "5.974e-03  exact 95%" in dfr.output.out and "6.000e-03  the paper's" in dfr.output.out


def test_a_smaller_r_fails_often(dfr):
    result = dfr("-r", 30011, "-n", 200)
    assert 10 < result["failures"] < 190
    assert result["failure_rate"] < result["bound_exact_95"] < result["bound_exact_97_5"] < 1
    assert dfr("-r", 1019, "-n", 3)["mean_iterations"] is None


def test_the_papers_fake_counts():
    assert [papers_fakes(w, 32719) for w in (137, 155, 161)] == [124, 111, 108]


def test_jobs_and_pauses_do_not_matter_but_the_seed_does(dfr, tmp_path):
    whole = dfr(*SMALL, "-n", "2e3", "-j", 1, "--no-state")
    assert not (tmp_path / "results").exists()
    assert dfr(*SMALL, "-n", 2000, "-j", 5, "--no-state") == whole
    assert dfr(*SMALL, "-n", 2000, "--seed", 1)["histogram"] != whole["histogram"]
    dfr(*SMALL, "-n", 1, "-j", 3)
    dfr(*SMALL, "-n", 777, "-j", 2)
    assert dfr(*SMALL, "-n", 2000) == whole
    assert "Resuming at trial 777" in dfr.output.err
    assert dfr(*SMALL, "-n", 10) == whole
    assert "already holds 2,000 trials" in dfr.output.err


def cpu_without(monkeypatch, *features):
    monkeypatch.setattr(host, "cpu_features", lambda: cpu_features() - set(features))


def test_the_widest_kernels_that_the_cpu_has_are_chosen(monkeypatch):
    extensions = {each.name: each for each in describe(Configuration(PLATFORMS["host"])).extensions}
    if "avx512" not in extensions:
        pytest.skip("only x86-64 has a choice of kernels")
    monkeypatch.setattr("mupq.dfr.build.make_copies", lambda *_: None)
    for lacking, kernels in (("", "avx512"), ("gfni", "avx2"), ("pclmulqdq", "portable")):
        features = extensions["avx512"].features - {lacking}
        monkeypatch.setattr(host, "cpu_features", features.copy)
        chosen = build_worker(places.build_root())
        assert chosen.kernels == kernels
        assert extensions.keys() & chosen.program.parts == {kernels} - {"portable"}


@pytest.mark.parametrize(
    "problem",
    [SMALL, pytest.param(("-r", 30011), marks=pytest.mark.full)],
    ids=["small", "large"],
)
@pytest.mark.parametrize("wide", ["avx2", "avx512"])
def test_a_run_resumes_on_other_kernels_and_names_them(wide, problem, dfr, monkeypatch):
    require_extension("host", wide)
    monkeypatch.setattr(estimate, "build_worker", build_worker)
    cpu_without(monkeypatch, "avx2")
    whole = dfr(*problem, "-n", 300, "--no-state")
    dfr(*problem, "-n", 50)
    assert "portable kernels" in dfr.output.err
    cpu_without(monkeypatch, *["avx512f"] * (wide == "avx2"))
    assert dfr(*problem, "-n", 300) == whole
    assert f"{wide} kernels" in dfr.output.err and "Resuming at trial 50" in dfr.output.err


# ---- Accidents ----


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=lambda each: each.name)
def test_a_stopped_run_leaves_no_worker_and_resumes(stop, dfr, tmp_path):
    file = tmp_path / "a state; $(x)"
    call = [sys.executable, "-m", "mupq", "dfr", *SMALL, "-n", "1e12", "-j", "2", "--state", file]
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        try:
            wait_for(file.exists)
            workers = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
            assert "in use by another run" in dfr(*SMALL, "--state", file, status=2)
        finally:
            run.send_signal(stop)
        said = run.stderr.read().decode()
    assert len(workers) == 2
    wait_for(lambda: not any(map(is_running, workers)))
    kept = state.load(file, SMALL_EXPERIMENT).trials
    if stop == signal.SIGINT:
        assert run.returncode == 130 and f"{kept:,} trials are kept" in said
    assert dfr(*SMALL, "-n", kept + 99, "--state", file) == dfr(*SMALL, "-n", kept + 99)


@pytest.fixture
def wrapped(worker, tmp_path, monkeypatch):
    def wrap(script):
        path = tmp_path / "wrapped"
        path.write_text(f"#!/bin/sh\ncd {tmp_path}\n{script}\nexec {worker.program} $@\n")
        path.chmod(0o755)
        monkeypatch.setattr(estimate, "build_worker", lambda _: replace(worker, program=path))

    return wrap


def test_a_worker_that_dies_loses_nothing(dfr, wrapped, tmp_path):
    whole = dfr(*SMALL, "-n", 300, "--no-state")
    wrapped("mkdir died 2>/dev/null && read batch && printf '3 3' && kill -9 $$")
    assert dfr(*SMALL, "-n", 300, "-j", 2) == whole
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize(
    ("script", "message"),
    [("kill -9 $$", "3 workers died on trials 50 to 50: Killed"), ("echo no; exit 1", "said 'no'")],
)
def test_workers_that_keep_failing_end_the_run_and_spare_its_state(script, message, dfr, wrapped):
    dfr(*SMALL, "-n", 50)
    wrapped(script)
    assert message in dfr(*SMALL, "-n", 300, "-j", 1, status=1)
    assert state.load(state.default_path(SMALL_EXPERIMENT), SMALL_EXPERIMENT).trials == 50


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text, "t is 26 there and 21 here"),
        (lambda text: text[:100], "is damaged"),
        (lambda text: text.replace('"wrong": 0', '"wrong": 1'), "checksum is wrong"),
        (lambda _: "", "is damaged"),
        (lambda _: "[1]", "is damaged"),
        (lambda _: "[" * 100_000, "is damaged"),
        (lambda _: " " * (2 << 20), "over the limit of 1 MiB"),
    ],
)
def test_an_unusable_state_file_is_left_alone(damage, message, dfr, tmp_path):
    file = tmp_path / "state"
    dfr(*SMALL, "-n", 20, "--state", file)
    file.write_text(text := damage(file.read_text()))
    assert message in dfr(*SMALL, "-t", 21, "--state", file, status=2)
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-r 0", "-r must be at least 2"),
        ("-r 1e7", "-r can be at most 1048576"),
        ("-r 101", "only r = 101 positions"),
        ("-r 3.5", "expected a whole number"),
        ("-w 256", "a counter is one byte"),
        ("-w 0", "-w must be at least 1"),
        ("-r 139 -t 279", "only 2r = 278 positions"),
        ("-t 0", "-t must be at least 1"),
        ("--delta -1", "--delta must be at least 0"),
        ("--limit 0", "--limit must be at least 1"),
        ("--seed 1e20", "--seed can be at most"),
        ("-n 0", "--trials must be from 1"),
        ("-j 0", "--jobs must be from 1"),
        ("--alpha 3", "goes with --decoder reduced-weight"),
        ("--decoder reduced-weight --alpha 137", "how many of w = 137 are left out"),
        ("--decoder fake-bits -w 9", "give --fakes"),
        ("--decoder fake-bits -r 151 --fakes 15", "only r - w = 14 positions are free"),
        ("--decoder other", "invalid choice"),
        ("--state .", "not a regular file"),
        ("--state result.json", "would overwrite the state file"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, message, dfr, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in dfr(*arguments.split(), status=2)
    assert list(tmp_path.iterdir()) == []


def test_progress_is_redrawn_on_a_terminal(worker, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    call = [sys.executable, "-m", "mupq", "dfr", *SMALL, "-n", "50", "--no-state"]
    subprocess.run(call, stdout=terminal, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as stream:
        while chunk := stream.read(4096):
            shown += chunk
    assert b"\x1b[2K" in shown and b"/50, " in shown and b"Failures: " in shown
