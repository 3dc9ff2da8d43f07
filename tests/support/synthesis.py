"""The planted circuits, and what real runs of the tools wrote for one of them.

To record that again: PYTHONPATH=tests .venv/bin/python -m support.synthesis
"""

import json
import re
from pathlib import Path

from mupq import ROOT
from mupq.synth import artix7, ecp5
from mupq.synth.designs import Circuit

FOLDER = ROOT / "tests/synthesis"
SOURCE = FOLDER / "planted.sv"
RECORDED = FOLDER / "recorded.json"
PLANTED = Circuit("planted", [SOURCE])
_RULE_FIELDS = ("FULL", "TYPE", "T_RISE_MAX", "T_FALL_MAX", "T_LIMIT_MAX")


def recorded():
    """By file name: its text, or its JSON."""
    return json.loads(RECORDED.read_text())


def write(files, folder):
    for name, content in files.items():
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def excerpts(folder):
    """Those parts of the tools' files that pqcortex reads."""

    def load(name):
        return json.loads((folder / name).read_text())

    top = load("netlist.json")["modules"]["planted"]
    top["netnames"] = {n: _only(e, ["bits"]) for n, e in top["netnames"].items() if n[0] != "$"}
    for cell in top["cells"].values():
        cell["attributes"] = _only(cell["attributes"], ["src"])
        cell["parameters"] = cell["parameters"] if cell["type"] == "DSP48E1" else {}
    kinds = tuple(cell["type"] for cell in top["cells"].values())
    library = load("delays.json")["modules"]
    return {
        "netlist.json": {"modules": {"planted": top}},
        "delays.json": {"modules": {n: _rules(e) for n, e in library.items() if n.endswith(kinds)}},
        "registers.txt": (folder / "registers.txt").read_text(),
        "timing.log": re.search(
            r"(?s)Executing STA.*?primary input>\)\n", (folder / "timing.log").read_text()
        )[0],
        "routing.json": _only(load("routing.json"), ["fmax", "utilization"]),
    }


def _only(fields, names):
    return {name: fields[name] for name in names if name in fields}


def _rules(module):
    rules = [cell for cell in module["cells"].values() if cell["type"].startswith("$spec")]
    cells = {
        str(number): {
            "type": rule["type"],
            "parameters": _only(rule["parameters"], _RULE_FIELDS),
            "connections": _only(rule["connections"], ["SRC", "DST"]),
        }
        for number, rule in enumerate(rules)
    }
    is_dsp = "PCIN" in module["ports"]
    return {**_only(module, ["ports", *["parameter_default_values"] * is_dsp]), "cells": cells}


def run_tools(folder):
    return artix7.synthesise(PLANTED, folder), ecp5.route(PLANTED, folder)


if __name__ == "__main__":
    work = Path(ROOT, "build/synth-module/planted")
    run_tools(work)
    RECORDED.write_text(json.dumps(excerpts(work), separators=(",", ":")) + "\n")
