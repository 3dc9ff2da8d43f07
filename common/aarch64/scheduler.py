"""Order straight-line code for a core's pipes, and give its values registers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

WIDTH = 3
PIPES = {"I": 2, "M": 1, "F0": 1, "F1": 1, "memory": 1}
LATENCY = {"I": 1, "M": 2, "F0": 3, "F1": 3, "memory": 4}
LOOKAHEAD = 64


@dataclass(eq=False)
class Op:
    """An instruction, and the value that it makes. `forms` has its text for each possible pipe,
    in which {0} is the result and {1} and {2} are the operands."""

    forms: dict[str, str]
    operands: tuple["Op", ...] = ()


class Scheduler:
    """Each cycle takes the earliest operations that are ready and find a pipe. One may overtake
    others only if those can still run in their order without running out of registers."""

    def __init__(
        self, ops: Sequence[Op], inputs: dict[Op, str], free: list[str], kept: Sequence[Op] = ()
    ) -> None:
        """`inputs` start in the given registers, and `kept` values last to the end."""
        self.waiting = list(ops)
        self.uses = Counter(operand for op in ops for operand in op.operands) + Counter(kept)
        self.ready_at = dict.fromkeys(inputs, 0)
        self.register = dict(inputs)
        self.free = list(free)

    def fits(self, position: int) -> bool:
        free, used = len(self.free), dict[Op, int]()
        for op in (self.waiting[position], *self.waiting[:position]):
            for operand in op.operands:
                used[operand] = used.get(operand, 0) + 1
                free += used[operand] == self.uses[operand]
            free -= self.uses[op] > 0
            if free < 0:
                return False
        return True

    def choose(self, cycle: int, pipes: dict[str, int]) -> tuple[int, str] | None:
        for position, op in enumerate(islice(self.waiting, LOOKAHEAD)):
            pipe = next((name for name in op.forms if pipes[name]), None)
            ready = pipe and all(self.ready_at.get(a, cycle + 1) <= cycle for a in op.operands)
            if pipe and ready and self.fits(position):
                return position, pipe
        return None

    def allot(self, op: Op) -> list[str]:
        """The registers of the result and the operands. At the last use of the last operand,
        the result takes its register, which an accumulating instruction relies on."""
        for operand in op.operands:
            self.uses[operand] -= 1
            if not self.uses[operand]:
                self.free.append(self.register[operand])
        self.register[op] = self.free.pop() if self.uses[op] else ""
        return [self.register[value] for value in (op, *op.operands)]

    def lines(self) -> Iterator[str]:
        cycle = 0
        while self.waiting:
            assert self.fits(0), "the natural order runs out of registers"
            pipes = dict(PIPES)
            for _ in range(WIDTH):
                if not (choice := self.choose(cycle, pipes)):
                    break
                op, pipe = self.waiting.pop(choice[0]), choice[1]
                pipes[pipe] -= 1
                self.ready_at[op] = cycle + LATENCY[pipe]
                yield op.forms[pipe].format(*self.allot(op))
            cycle += 1
