"""Order a straight run of vector instructions for the Cortex-A72, and give its values registers.

The run has far more live values than there are registers. Loads and stores have pipes to spare, so
the order is chosen for the two vector pipes alone, and what does not fit is spilled.
"""

from collections import defaultdict, deque
from dataclasses import dataclass

LOOKAHEAD = 48
LATENCY = 5
LOAD_LEAD = 8  # instructions between a load and the one that needs it
REGISTERS = [*range(8), *range(16, 32)]


@dataclass(eq=False)
class Value:
    """`text` has {0} for the result and {1}, {2} for the operands; an input has none. `home` is the
    address that an input comes from or a result goes to."""

    text: str = ""
    operands: tuple["Value", ...] = ()
    home: str = ""

    @property
    def multiplies(self) -> bool:
        return self.text.startswith("pmull")


def schedule(values: list[Value]) -> list[Value]:
    """The pipes finish three instructions in two cycles, and only one of them multiplies."""
    waiting, order, cycle = list(values), list[Value](), 0
    ready_at: dict[Value, int] = {}
    while waiting:
        ready = [
            value
            for value in waiting[:LOOKAHEAD]
            if all(not a.text or ready_at.get(a, cycle + 1) <= cycle for a in value.operands)
        ]
        products = [value for value in ready if value.multiplies]
        others = [value for value in ready if not value.multiplies]
        chosen = (products[:1] + others)[:2] if cycle % 2 else ready[:1]
        for value in chosen:
            waiting.remove(value)
            order.append(value)
            ready_at[value] = cycle + LATENCY
        cycle += 1
    return order


class Allocator:
    """Evicts the value that is next needed last."""

    def __init__(self, order: list[Value]) -> None:
        self.order = order
        self.uses: dict[Value, deque[int]] = defaultdict(deque)
        for position, value in enumerate(order):
            for operand in dict.fromkeys(value.operands):
                self.uses[operand].append(position)
        self.register: dict[Value, int] = {}
        self.free = deque(REGISTERS)
        self.slot: dict[Value, int] = {}
        self.slots = 0
        self.code: list[str] = []

    def address(self, value: Value) -> str:
        return value.home or f"[sp, #{16 * self.slot[value]}]"

    def take(self, value: Value) -> int:
        if not self.free:
            victim = max(self.register, key=lambda each: self.uses[each][0])
            if not victim.home and victim not in self.slot:
                self.slot[victim] = min(set(range(self.slots + 1)) - set(self.slot.values()))
                self.slots = max(self.slots, self.slot[victim] + 1)
                self.code.append(f"str q{self.register[victim]}, {self.address(victim)}")
            self.free.append(self.register.pop(victim))
        self.register[value] = self.free.popleft()
        return self.register[value]

    def release(self, value: Value) -> None:
        if not self.uses[value]:
            self.free.append(self.register.pop(value))
            self.slot.pop(value, None)

    def run(self) -> list[str]:
        done: set[Value] = set()
        for position, value in enumerate(self.order):
            for coming in self.order[position : position + LOAD_LEAD]:
                for operand in coming.operands:
                    if operand not in self.register and (not operand.text or operand in done):
                        self.code.append(f"ldr q{self.take(operand)}, {self.address(operand)}")
            operands = [self.register[operand] for operand in value.operands]
            for operand in dict.fromkeys(value.operands):
                self.uses[operand].popleft()
                self.release(operand)
            result = self.take(value)
            self.code.append(value.text.format(result, *operands))
            if value.home:
                self.code.append(f"str q{result}, {value.home}")
            self.release(value)
            done.add(value)
        return self.code
