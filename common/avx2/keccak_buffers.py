"""A round of Keccak-f[1600] for 16 registers, which cannot hold the state.

The round reads the state from one buffer and writes it to another, a row at a time, so each lane is
loaded once and stored once. Theta's parities for the next round are summed as the lanes are stored.
asmgen/keccak.py defines the steps, and the lanes B, C and D.
"""

from abc import ABC, abstractmethod

from asmgen.emitter import phase
from asmgen.keccak import rho_pi_source

B = [f"B{x}" for x in range(5)]
C = [f"C{x}" for x in range(5)]
D = [f"D{x}" for x in range(5)]
TEMPORARY = "temporary"

# Any orders give the same result, provided that row 0 starts the parities. A search on AMD's Zen 3
# chose these for the scalar code, where they save 3%.
D_ORDER = (0, 4, 2, 3, 1)
ROW_ORDER = (0, 2, 4, 1, 3)
B_ORDER = (2, 1, 4, 0, 3)
CHI_ORDER = (1, 4, 3, 2, 0)


class Rounds(ABC):
    """A subclass gives the instructions for one kind of register. A buffer is a list of the
    addresses of its 25 lanes."""

    @abstractmethod
    def move(self, target: str, source: str) -> None: ...

    @abstractmethod
    def xor(self, target: str, a: str, b: str) -> None: ...

    @abstractmethod
    def and_not(self, target: str, inverted: str, plain: str) -> None: ...

    @abstractmethod
    def rotate(self, target: str, source: str, left: int) -> None:
        """May overwrite the temporary."""

    @abstractmethod
    def iota(self, target: str, index: int) -> None:
        """Adds the constant of the loop's round `index`. It may overwrite the temporary."""

    def theta_d(self, x: int, target: str) -> None:
        self.rotate(target, C[(x + 1) % 5], 1)
        self.xor(target, target, C[x - 1])

    def sum_parities(self, buffer: list[str]) -> None:
        for i, lane in enumerate(buffer):
            if i < 5:
                self.move(C[i], lane)
            else:
                self.xor(C[i % 5], C[i % 5], lane)

    def round(self, source: list[str], target: list[str], index: int) -> None:
        phase("Theta's D, from the parities C.")
        for x in D_ORDER:
            self.theta_d(x, D[x])
        for y in ROW_ORDER:
            phase(f"Row {y}: theta, rho and pi, and then chi.")
            for x in B_ORDER:
                from_x, from_y, left = rho_pi_source(x, y)
                self.xor(B[x], D[from_x], source[from_x + 5 * from_y])
                if left:
                    self.rotate(B[x], B[x], left)
            for x in CHI_ORDER:
                lane = TEMPORARY if y else C[x]
                self.and_not(lane, B[(x + 1) % 5], B[(x + 2) % 5])
                self.xor(lane, lane, B[x])
                if x == y == 0:
                    self.iota(lane, index)
                self.move(target[x + 5 * y], lane)
                if y:
                    self.xor(C[x], C[x], lane)

    def two_rounds(self, state: list[str], other: list[str]) -> None:
        self.round(state, other, 0)
        self.round(other, state, 1)
