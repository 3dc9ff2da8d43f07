"""Rules for a Cortex-M, whose IT blocks, VPT blocks and loops govern the instructions in them."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence

from mupq.ct.disassembly import Instruction
from mupq.ct.taint import helium
from mupq.ct.taint.rules import (
    ALL,
    CONDITIONS,
    FLAGS,
    PC,
    Access,
    Rule,
    Undecoded,
    one_of,
    whole,
)
from mupq.ct.taint.thumb_registers import registers
from mupq.ct.taint.thumb_single import leaks_if_skipped, rule_for

# Unless it is told, objdump takes the long shifts of Armv8.1-M for ORRS.
OBJDUMP_OPTIONS = ("-Mreg-names-std", "-marmv8.1-m.main")

_LOOK_AHEAD = 24
"""GCC may put the other arm of a selection in a later IT block, or behind a branch."""
_UNKNOWN = "?"
"""Stands for a condition on flags that have been set again."""
_OPPOSITES = {"eq": "ne", "cs": "cc", "mi": "pl", "vs": "vc", "hi": "ls", "ge": "lt", "gt": "le"}
_IT = one_of("it[te]{0,3}")
_JUMP = one_of("bl?x(..)? tb[bh](..)?")


def rules(instructions: Sequence[Instruction]) -> Iterator[tuple[Instruction, Rule]]:
    """Every instruction that has a rule, with it."""
    at = tail_end = 0
    while at < len(instructions):
        instruction = instructions[at]
        name = _name(instruction)
        found = list(_alone(instruction))
        at += 1
        if _IT.match(name):
            length = len(name) - 1
            found += _it_block(
                instructions[at : at + length],
                instructions[at + length : at + length + _LOOK_AHEAD],
            )
            at += length
        elif helium.BLOCK.match(name):
            length = len(name) - name.index("t")
            found += _vpt_block(instructions[at : at + length])
            at += length
        elif name in ("dlstp", "wlstp"):
            tail_end = _end_of_tail_loop(instructions, at)
            found = found if tail_end else []
        for each, rule in found:
            yield each, helium.partial(rule) if each.address < tail_end else rule


def _name(instruction: Instruction) -> str:
    return instruction.mnemonic.partition(".")[0]


def _alone(instruction: Instruction, suffix: int = 0) -> Iterator[tuple[Instruction, Rule]]:
    """Its rule, if it has one, whatever the last `suffix` letters of its name say."""
    name, _, kind = instruction.mnemonic.partition(".")
    with contextlib.suppress(Undecoded):
        yield instruction, rule_for(name[: len(name) - suffix], kind, instruction.operands)


def _end_of_tail_loop(instructions: Sequence[Instruction], start: int) -> int:
    """A tail-predicated loop switches off the lanes beyond its count. This is the address of its
    LETP, or 0 unless the loop is straight code, since then it is not known what runs within it."""
    for at in range(start, len(instructions)):
        each = instructions[at]
        if _name(each) == "letp":
            inside = instructions[start].address <= (each.target or 0) <= each.address
            return each.address if inside else 0
        if _leaves(each):
            return 0
    return 0


def _vpt_block(block: Sequence[Instruction]) -> Iterator[tuple[Instruction, Rule]]:
    for instruction in block:
        if _name(instruction).endswith(("t", "e")):
            for _, rule in _alone(instruction, suffix=1):
                yield instruction, helium.predicated(rule)


def _it_block(
    block: Sequence[Instruction], following: Sequence[Instruction]
) -> Iterator[tuple[Instruction, Rule]]:
    """The plugin cannot see which instructions were skipped, so each is a select."""
    names = [_name(instruction) for instruction in block]
    conditions = [name[-2:] for name in names]
    plain = [rule for instruction in block for _, rule in _alone(instruction, suffix=2)]
    if len(plain) < len(block) or not CONDITIONS.keys() >= set(conditions):
        return
    tested = [whole(CONDITIONS[condition]) for condition in conditions]
    steady = not any(part.register in FLAGS for rule in plain for part in rule.results)
    run: list[tuple[str, Rule | None]] = [*zip(conditions, plain, strict=True)]
    if not any(map(_leaves, block)):
        run += _straight_run(following)
    dead = [_overwritten(_if_false(conditions[i], run[i:])) for i in range(len(block))]
    for i, (instruction, rule) in enumerate(zip(block, plain, strict=True)):
        gone = dead[i] if steady else set()
        for leak in leaks_if_skipped(names[i][:-2], instruction.operands, rule):
            rule.guard(leak, tested[i])
        rule.sources += tested[i]
        rule.bytewise = False
        rule.results = [p if p.register in gone else p._replace(extra=ALL) for p in rule.results]
        yield instruction, rule


def _leaves(instruction: Instruction) -> bool:
    """Whether it may be a branch."""
    named = instruction.target is not None or PC in registers(instruction.operands)
    return named or bool(_JUMP.match(_name(instruction)))


def _straight_run(instructions: Sequence[Instruction]) -> Iterator[tuple[str, Rule | None]]:
    """The condition and rule of each, until one may always branch or is a vector's.

    A conditional branch has None for its rule.
    """
    conditional, has_new_flags = 0, False
    for instruction in instructions:
        name = _name(instruction)
        if name[0] == "b" and name[1:] in CONDITIONS and not conditional and not has_new_flags:
            yield name[1:], None
            continue
        found = [rule for _, rule in _alone(instruction, suffix=2 if conditional else 0)]
        if not found or _leaves(instruction) or helium.owns(name, instruction.operands):
            return
        yield ((_UNKNOWN if has_new_flags else name[-2:]) if conditional else "al"), found[0]
        has_new_flags |= any(part.register in FLAGS for part in found[0].results)
        conditional = len(name) - 1 if _IT.match(name) else max(conditional - 1, 0)


def _if_false(condition: str, run: Sequence[tuple[str, Rule | None]]) -> Iterator[Rule]:
    """What follows when the condition does not hold. What may be skipped then only reads."""
    for other, rule in run:
        if other == condition:
            continue
        if rule is None:
            return
        if other in ("al", _OPPOSITES.get(condition)) or _OPPOSITES.get(other) == condition:
            yield rule
        else:
            yield Rule(sources=[*rule.guards, *rule.sources, *rule.transfer])


def _overwritten(other_arm: Iterable[Rule]) -> set[int]:
    """The registers that these rules replace before they read them."""
    read: set[int] = set()
    replaced: set[int] = set()
    for rule in other_arm:
        stored = rule.transfer if rule.access == Access.STORE else []
        loaded = rule.transfer if rule.access == Access.LOAD else []
        read |= {part.register for part in (*rule.guards, *rule.sources, *stored)}
        written = [part for part in rule.results if not part.extra] + loaded
        replaced |= {part.register for part in written} - read
    return replaced
