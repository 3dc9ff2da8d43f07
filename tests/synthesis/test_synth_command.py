"""What `pqcortex synth` does before it needs a tool."""

from pathlib import Path

import pytest

from mupq.synth import designs, tools
from mupq.synth.designs import Design
from support.records import command
from support.synthesis import SOURCE


@pytest.fixture(autouse=True)
def _without_tools(monkeypatch):
    monkeypatch.setattr(tools, "install", lambda *_: pytest.fail("a tool was asked for"))


def test_the_list_gives_each_design_with_its_schemes(capsys):
    status, output, _ = command(capsys, "synth", "--list", "meds13220*")
    rows = [line.split() for line in output.splitlines() if "meds" in line]
    assert (status, rows) == (0, [["meds13220", "meds13220"], ["meds13220-small", "meds13220"]])


def test_a_name_chooses_designs_first_and_otherwise_their_schemes():
    one, both = Design("a", ("a",), Path()), Design("both", ("a", "b"), Path())
    assert designs.select(["a"], [one, both]) == [one]
    assert designs.select(["b"], [one, both]) == [both]
    assert designs.select(["both", "*"], [one, both]) == [both, one]
    assert designs.select([], [one, both]) == [one, both]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["meds13221"], "did you mean meds13220?"),
        (["-G", "BITS=2"], "-G goes with --top"),
        (["--top", "kept"], "needs the module's SystemVerilog files"),
        (["--top", "kept", "--list", SOURCE], "does not go with --top"),
        (["--top", "kept", "absent.sv"], "absent.sv is no file"),
        (["--top", "kept; shell", SOURCE], "is no name of a module"),
        (["--top", "kept", "-G", "BITS", SOURCE], "expects NAME=VALUE"),
        (["--top", "kept", "-G", "BITS=1; shell", SOURCE], "is no number"),
    ],
)
def test_a_wrong_call_names_its_cause(capsys, arguments, cause):
    status, _, errors = command(capsys, "synth", *arguments)
    assert status == 2
    assert cause in errors
