"""The rules for every instruction of an image, from its disassembly."""

import importlib
import re
from types import ModuleType

from mupq.base import process
from mupq.base.errors import Failure
from mupq.ct.source import binutil
from mupq.ct.taint.rules import Access, Instruction
from mupq.runners import Image
from mupq.targets.build import Extension
from mupq.targets.cores import Core

OBJDUMP_SECONDS = 120

_MARKERS = {"ct_mark_secret": Access.MARK_SECRET, "ct_mark_public": Access.MARK_PUBLIC}
_LABEL = re.compile(r"[0-9a-f]+ <(.*)>:")
_LINE = re.compile(r" *([0-9a-f]+):\t([a-z]\S*)\s*(.*)")
_REMARK = re.compile(r"\s*(//|@|;).*|\b[0-9a-f]+ <.*")


def disassemble(image: Image) -> list[Instruction]:
    options = ["-d", "--no-show-raw-insn", *_rules_of(image.build.core).OBJDUMP_OPTIONS]
    output = process.execute([binutil(image, "objdump"), *options, str(image.elf)], OBJDUMP_SECONDS)
    if output.status != 0:
        raise Failure(f"objdump cannot read {image.elf.name}: {output.stderr.strip()}")
    instructions = []
    function = ""
    for line in output.lines:
        if label := _LABEL.match(line):
            function = label[1]
        elif found := _LINE.match(line):
            operands = _REMARK.sub("", found[3]).strip()
            instructions.append(Instruction(int(found[1], 16), function, found[2], operands))
    return instructions


def rule_table(core: Core, extension: Extension | None, instructions: list[Instruction]) -> str:
    """The plugin's input. The byte loads of harness/ct/marks.h mark what they read.

    An instruction gets no rule if it needs a feature that the code was not built for.
    """
    module = _rules_of(core)
    features = {*core.features, *(extension.features if extension else ())}
    needed = getattr(module, "features_needed", None)
    lines = []
    for instruction, rule in module.rules(instructions):
        if needed and needed(instruction) - features:
            continue
        if rule.access == Access.LOAD and len(rule.transfer) == 1:
            rule.access = _MARKERS.get(instruction.function, rule.access)
        lines.append(rule.line(instruction.address))
    return "".join(lines)


def _rules_of(core: Core) -> ModuleType:
    """The module that the core's record names. It has `rules` and `OBJDUMP_OPTIONS`, and
    `features_needed` if some of its instructions are optional."""
    return importlib.import_module(f"{__package__}.{core.taint_rules}")
