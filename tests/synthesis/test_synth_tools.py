"""The real Yosys and nextpnr, on the planted circuits."""

import pytest

from mupq import results
from mupq.base.errors import Failure
from mupq.synth import artix7
from mupq.synth.designs import Circuit
from support.records import command
from support.synthesis import PLANTED, SOURCE, excerpts, recorded, run_tools

pytestmark = pytest.mark.full


def test_the_tools_still_write_what_was_recorded_and_are_not_run_twice(tmp_path):
    made, _ = run_tools(tmp_path)
    assert excerpts(tmp_path) == recorded(), "record them again: see tests/support/synthesis.py"
    again = artix7.synthesise(PLANTED, tmp_path)
    assert (made.reused, again.reused, again.figures) == (False, True, made.figures)


def test_a_module_keeps_its_hierarchy_and_follows_its_parameters(tmp_path, capsys):
    def area(bits):
        options = ("-G", f"BITS={bits}", "--build-dir", tmp_path, "--json", tmp_path / "kept.json")
        status, output, _ = command(capsys, "synth", "--top", "kept", *options, SOURCE)
        assert (status, "Hz" in output) == (0, False)
        return results.load_with_designs([tmp_path / "kept.json"])[1][0].artix7.area

    for bits in (1, 2):
        found = area(bits)
        assert (found.memory_luts, found.luts) == (6 * bits, 6 * bits + 3)


def test_a_path_that_sta_misses_is_counted(tmp_path):
    figures = artix7.synthesise(Circuit("wide_rom", [SOURCE]), tmp_path).figures
    assert figures.path_ps > figures.sta_ps
    assert figures.paths[0].end.startswith("sum")


def test_a_loop_of_logic_is_refused(tmp_path):
    with pytest.raises(Failure, match="a loop with no register"):
        artix7.synthesise(Circuit("looped", [SOURCE]), tmp_path)


def test_an_error_in_a_source_is_shown_with_its_line(tmp_path):
    source = tmp_path / "my broken.sv"
    source.write_text("module broken (output logic y);\n  assign y = absent;\nendmodule\n")
    with pytest.raises(Failure, match=r"broken.sv:2.*absent"):
        artix7.synthesise(Circuit("broken", [source]), tmp_path / "work")
