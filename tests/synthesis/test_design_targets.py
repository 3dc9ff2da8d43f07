"""Each design keeps within its area and the longest path, as published and as it now stands."""

from dataclasses import replace

import pytest

from mupq import ROOT, results
from mupq.results.synthesis import latest_designs
from mupq.synth import artix7, designs, ecp5

LONGEST_PATH_PS = 4000
# Thousands of LUTs, DSPs and BRAMs.
TARGETS = {
    "meds9923": (30, 200, 45),
    "meds13220": (30, 200, 40),
    "meds41711": (34, 300, 70),
    "meds55604": (34, 300, 70),
    "meds134180": (38, 400, 120),
    "meds167717": (38, 400, 120),
    "meds21595": (42, 370, 70),
    "meds55520": (48, 500, 100),
    "meds122000": (56, 640, 140),
    "meds13220-small": (21, 66, 30),
    "meds-unified": (70, 660, 180),
    "ov-Ip": (34, 0, 108),
    "ov-Ip-pkc-skc": (34, 0, 30),
    "ov-Is": (32, 0, 170),
    "ov-III": (43, 0, 310),
    "ov-V-pkc-skc": (55, 0, 150),
}
ROUTED = "meds13220-small"


def excesses(name, figures):
    thousands, dsps, brams = TARGETS[name]
    pairs = {
        "luts": (figures.area.luts, 1000 * thousands),
        "dsps": (figures.area.dsps, dsps),
        "brams": (figures.area.brams, brams),
        "path": (figures.path_ps, LONGEST_PATH_PS),
    }
    return {what: found for what, (found, limit) in pairs.items() if found > limit}


@pytest.fixture(scope="module")
def published():
    files = sorted((ROOT / "docs/results").glob("*-synthesis.json"))
    return {each.design: each for each in latest_designs(results.load_with_designs(files)[1])}


def circuit_and_folder(name):
    """The folder is that of `pqcortex synth`, so that neither repeats the other's work."""
    folder = ROOT / "build/synth" / name
    (design,) = designs.select([name], designs.find())
    return design.circuit(folder / "generated"), folder


@pytest.mark.parametrize("name", TARGETS)
def test_the_published_figures_are_within_the_targets(published, name):
    assert excesses(name, published[name].artix7) == {}


def test_an_excess_is_found(published):
    figures = published["meds13220"].artix7
    area = replace(figures.area, luts=30_001, dsps=201, brams=40.5)
    found = excesses("meds13220", replace(figures, area=area, sta_ps=4001))
    assert found == {"luts": 30_001, "dsps": 201, "brams": 40.5, "path": 4001}


@pytest.mark.full
@pytest.mark.parametrize("name", TARGETS)
def test_a_design_synthesises_within_its_targets(name):
    assert excesses(name, artix7.synthesise(*circuit_and_folder(name)).figures) == {}


@pytest.mark.full
def test_the_small_design_places_and_routes():
    routing = ecp5.route(*circuit_and_folder(ROUTED))
    assert routing.used["MULT18X18D"] >= 4 * 14  # Three engines and a worker have 14 lanes each.
