"""Area and paths, from what real runs of the tools wrote for the circuit `planted`."""

import json

import pytest

from mupq.base.errors import Failure
from mupq.results.synthesis import Area
from mupq.synth import artix7, ecp5
from mupq.synth.area import area_of
from mupq.synth.timing import Timing
from support.synthesis import recorded, write


@pytest.fixture
def files():
    return recorded()


def timing_of(files, folder):
    write(files, folder)
    return Timing(*artix7.read(folder, "planted"))


def test_memory_cells_count_as_the_luts_that_they_take(files, tmp_path):
    write(files, tmp_path)
    netlist, _ = artix7.read(tmp_path, "planted")
    # There are 17 LUT2, four RAM32M and a RAM64X1S.
    expected = Area(luts=34, memory_luts=17, flip_flops=24, dsps=1, brams=0.5)
    assert area_of(cell.kind for cell in netlist.cells) == expected
    assert {block for cell, block in netlist.blocks().items() if cell.kind == "DSP48E1"} == {"mac"}


def test_a_cell_of_unknown_area_is_named():
    with pytest.raises(Failure, match="unknown area: LDCE"):
        area_of(["LUT2", "LDCE"])


def test_the_paths_pass_lut_rams_carry_chains_brams_and_dsps(files, tmp_path):
    timing = timing_of(files, tmp_path)
    first, second = timing.longest(2)
    assert timing.check_against(files["timing.log"]) == first.ps == 3590
    assert (first.start, first.end) == ("near.words", "sum[21]")
    cells = [step.cell for step in first.steps]
    assert cells == ["RAM32M", "LUT2", "RAM32M", "LUT2", *["CARRY4"] * 6, "FDRE"]
    assert [(step.cell, step.ps) for step in second.steps] == [
        ("RAMB18E1", 2550),
        ("DSP48E1", 2804),
    ]
    assert list(timing.untimed_inputs) == ["DSP48E1.OPMODE"]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("is 3590:", "is 96:", "sta gives 96 ps, but the delays of the cells add up to 3590"),
        ("is 3590:", "is 3591:", "sta gives 3591 ps"),
        ("Latest arrival", "No arrival", "sta found no path"),
        ("Latest", "Warning: Module 'FDRE' has no timing arcs!\nLatest", "no delays for FDRE"),
    ],
)
def test_a_figure_of_sta_that_cannot_be_trusted_is_refused(files, tmp_path, right, wrong, cause):
    with pytest.raises(Failure, match=cause):
        timing_of(files, tmp_path).check_against(files["timing.log"].replace(right, wrong))


@pytest.mark.parametrize("cell", ["RAM32M", "CARRY4", "RAMB18E1"])
def test_a_cell_without_delays_is_refused(files, tmp_path, cell):
    files["delays.json"]["modules"][cell]["cells"] = {}
    with pytest.raises(Failure, match=f"no delay for {cell}"):
        timing_of(files, tmp_path)


def test_a_routing_gives_the_cells_in_use_and_the_longest_path(files):
    report = files["routing.json"]
    routing = ecp5.read_report(json.dumps(report), "nextpnr")
    assert routing.path_ps == 7779  # The report has 128.551 MHz.
    assert (routing.used["MULT18X18D"], routing.available["MULT18X18D"]) == (1, 156)
    assert 0 not in routing.used.values()
    with pytest.raises(Failure, match="no path from one register to another"):
        ecp5.read_report(json.dumps(report | {"fmax": {}}), "nextpnr")
