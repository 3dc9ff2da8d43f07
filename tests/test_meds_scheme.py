"""Whole MEDS operations: known answers, round trips, and the promises of api.h."""

import json

import pytest
from meds import cases, plant, pqcortex, run_program
from support import EMULATED


def check(*arguments):
    output = pqcortex(*arguments)
    assert output.returncode == 0, output.stdout + output.stderr
    assert "SUCCESSFUL" in output.stdout


@pytest.mark.parametrize(("platform", "label"), cases())
def test_known_answers(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.full
@pytest.mark.parametrize("platform", EMULATED)
@pytest.mark.parametrize("label", ["meds21595/ref", "meds21595/opt"])
def test_portable_code_on_both_cores(platform, label):
    check("testvectors", "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases())
def test_round_trip(platform, label):
    check("test", "-i", 1, "-p", platform, label)


@pytest.mark.parametrize(("platform", "label"), cases())
def test_interface(platform, label):
    output = run_program(platform, label, "api_test")
    assert output.lines == ["OK failing_generator", "OK wiping", "OK detached"]


def test_a_seed_left_on_the_stack_is_found(tmp_path):
    plant(tmp_path, "meds21595", "keygen.c", "ct_wipe(&seeds, sizeof seeds);", "")
    output = run_program("host", "meds21595/opt", "api_test", root=tmp_path)
    assert output.lines[-1] == "ERROR in wiping"


def test_stack_on_the_m4(tmp_path):
    check("bench", "--results-dir", tmp_path, "--json", tmp_path / "out", "meds21595/m4fspeed")
    results = {each["operation"]: each for each in json.loads((tmp_path / "out").read_text())}
    assert results["sign"]["stack_bytes"] <= 48 * 1024
    assert results["verify"]["stack_bytes"] <= 80 * 1024
    assert {(each["static_bytes"], each["heap_bytes"]) for each in results.values()} == {(0, 0)}
