"""Registers for straight-line code, with the FPU as the place to spill to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from thumb import REGISTERS


@dataclass(frozen=True)
class Step:
    """One instruction, in whose text {0} is the result's register and {1}, {2} the operands'."""

    text: str
    result: str
    operands: tuple[str, ...] = ()


@dataclass(frozen=True)
class Code:
    instructions: list[str]
    outputs: list[str]  # their registers
    slots: int  # it uses FPU registers below this one


def allocate(
    steps: Sequence[Step],
    inputs: Mapping[str, str],
    outputs: Sequence[str],
    first_slot: int,
    targets: Sequence[str] = (),
) -> Code:
    """`inputs` gives values their registers. Outputs end up in `targets`, if there are any.

    When registers run out, the value that is needed last gives way.
    """
    uses: dict[str, list[int]] = {value: [] for value in [*inputs, *(s.result for s in steps)]}
    for time, operands in enumerate([*(step.operands for step in steps), outputs]):
        for value in operands:
            uses[value].append(time)
    wishes = dict(zip(outputs, targets, strict=False))
    where, slots = dict(inputs), dict[str, int]()
    code: list[str] = []
    top = first_slot

    def place(value: str, needed: Sequence[str]) -> None:
        nonlocal top
        free = [register for register in REGISTERS if register not in where.values()]
        if not free:
            victim = max((v for v in where if v not in needed), key=lambda v: uses[v][0])
            free = [where.pop(victim)]
            if victim not in slots:
                slots[victim] = min(set(range(first_slot, 32)) - set(slots.values()))
                top = max(top, slots[victim] + 1)
                code.append(f"vmov s{slots[victim]}, {free[0]}")
        where[value] = wishes[value] if wishes.get(value) in free else free[-1]

    def fetch(values: Sequence[str]) -> list[str]:
        for value in values:
            if value not in where:
                place(value, values)
                code.append(f"vmov {where[value]}, s{slots[value]}")
        return [where[value] for value in values]

    for step in steps:
        sources = fetch(step.operands)
        for value in step.operands:
            uses[value].pop(0)
            if not uses[value]:
                del where[value]
                slots.pop(value, None)
        place(step.result, ())
        code.append(step.text.format(where[step.result], *sources))
    found = fetch(outputs)
    if targets:
        return Code(code + _moves(dict(zip(targets, found, strict=True))), list(targets), top)
    return Code(code, found, top)


def _moves(sources: dict[str, str]) -> list[str]:
    """Give each register the content of its source, all at once."""
    spare = next(register for register in REGISTERS if register not in sources)
    pending = {target: source for target, source in sources.items() if target != source}
    code = []
    while pending:
        target = next((t for t in pending if t not in pending.values()), None)
        if target is None:  # only cycles are left
            first = next(iter(pending))
            code.append(f"mov.w {spare}, {pending[first]}")
            pending[first] = spare
        else:
            code.append(f"mov.w {target}, {pending.pop(target)}")
    return code
