"""Prints the number-theoretic transforms (NTTs) of ML-KEM and ML-DSA for AArch64 NEON.

Both take 256 coefficients in the standards' order. A layer is a set of butterflies
between coefficients that are a fixed distance apart, and a twiddle is the power of the root of
unity that a butterfly multiplies by. There are two passes, each a loop over groups of 8 vectors:

    wide      The three layers of greatest distance. A group's vectors are spread evenly.
    narrow    The other layers. A group's vectors are consecutive. The last two layers, whose
              distances are 8 and 4 bytes, first shuffle the 32-bit words of two vectors.

Products are Barrett's, as in Becker, Hwang, Kannwischer, Yang and Yang, "Neon NTT", ePrint
2021/986. For lanes of w bits and a constant z, let z' = round(2^(w-1) z / q). Then
a z - q round(a z' / 2^(w-1)) is congruent to a z, and its size is at most q / 2 + |a| q / 2^w.

The generator carries a bound with each vector. It reduces a vector only where a sum could otherwise
overflow, and fails if an output could exceed the bound that the caller states. The code is
constant time, and uses no stack and no register that must be preserved.
"""

from dataclasses import dataclass
from typing import NamedTuple

from asmgen import aarch64
from asmgen.aarch64 import VECTOR_BYTES
from asmgen.allocator import Allocator, Pool, allocate
from asmgen.dataflow import Graph, Op
from asmgen.emitter import code_section, emit, label, phase
from asmgen.scheduler import Pipe, Pipeline, schedule

N = 256
GROUP = 8

# A product holds F0 for two cycles of the Cortex-A72, so one cycle here stands for two.
PIPELINE = Pipeline(
    pipes={"F0": Pipe(1, latency=3), "F1": Pipe(2, latency=2), "memory": Pipe(2, latency=3)},
    widths=(4,),
    lookahead=64,
    scarce="F0",
)

# v0-v3 hold the twiddles that serve a whole vector, since a 16-bit element must lie below v16.
ELEMENT_VECTORS = 4
WORK_VECTORS = [str(n) for n in (6, 7, *range(16, 32))]
NAMES = {"poly": "x0", "source": "x1", "target": "x2", "table": "x3", "groups": "w4"}
NAMES |= aarch64.vector("modulus", 4, "q") | aarch64.vector("reciprocal", 5, "q")


@dataclass(frozen=True)
class Ring:
    """Polynomials modulo q and X^256 + 1, in lanes of `bits` bits. `root` has the order
    2^(layers + 1), and the last layer's distance is 4 bytes."""

    q: int
    root: int
    layers: int
    bits: int

    @property
    def lanes(self) -> int:
        return 8 * VECTOR_BYTES // self.bits

    def twiddle(self, coefficient: int, distance: int) -> int:
        """That of the forward butterfly at this coefficient (FIPS 203, algorithm 9)."""
        index = (N + coefficient) // (2 * distance)
        return pow(self.root, int(f"{index:0{self.layers}b}"[::-1], 2), self.q)

    def barrett_pair(self, factor: int) -> tuple[int, int]:
        """z and z' for the z of least size that is congruent to `factor`."""
        z = (factor + self.q // 2) % self.q - self.q // 2
        return z, ((z << self.bits) + self.q) // (2 * self.q)

    def product_bound(self, bound: int) -> int:
        return (self.q * (bound + (1 << self.bits - 1))) >> self.bits

    def print_vector(self, values: list[int]) -> None:
        directive = {16: ".hword", 32: ".word"}[self.bits]
        emit(f"{directive} " + ", ".join(map(str, values + [0] * (self.lanes - len(values)))))


class Vector(NamedTuple):
    """Each lane holds the coefficient that `places` gives, whose size is at most `bound`."""

    value: Op
    places: tuple[int, ...]
    bound: int


class Group(Graph):
    """The operations on one group, and the twiddles that they read. The groups of a pass differ
    only in those twiddles. `scale` is the factor of an inverse's outputs, or 0 to go forward."""

    def __init__(self, ring: Ring, scale: int) -> None:
        super().__init__()
        self.ring, self.scale = ring, scale
        self.element = {16: "h", 32: "s"}[ring.bits]
        self.shape = f"{ring.lanes}{self.element}"
        self.elements: list[int] = []
        self.lane_twiddles: list[list[int]] = []
        self.constants: dict[int, int] = {}

    def arithmetic(self, opcode: str, last: str, *operands: Op) -> Op:
        pipe = "F1" if opcode in ("add", "sub") else "F0"
        text = f"{opcode} v{{0}}.{self.shape}, v{{1}}.{self.shape}, {last}"
        return self.add(text, *operands, pipes=[pipe])

    def binary(self, opcode: str, a: Op, b: Op) -> Op:
        return self.arithmetic(opcode, f"v{{2}}.{self.shape}", a, b)

    def less_multiple(self, a: Vector, low: Op, quotient: Op) -> Vector:
        """mls accumulates into its last operand, whose register the allocator gives the result."""
        value = self.arithmetic("mls", f"modulus.{self.shape}", quotient, low)
        return Vector(value, a.places, self.ring.product_bound(a.bound))

    def reduce(self, a: Vector) -> Vector:
        """A product by 1. It must be the last use of `a`."""
        quotient = self.arithmetic("sqrdmulh", f"reciprocal.{self.shape}", a.value)
        return self.less_multiple(a, a.value, quotient)

    def times_constant(self, a: Vector, factor: int) -> Vector:
        if factor not in self.constants:
            self.constants[factor] = len(self.elements)
            self.elements += self.ring.barrett_pair(factor)
        register, lane = divmod(self.constants[factor], self.ring.lanes)
        quotient = self.arithmetic("sqrdmulh", f"v{register}.{self.element}[{lane + 1}]", a.value)
        low = self.arithmetic("mul", f"v{register}.{self.element}[{lane}]", a.value)
        return self.less_multiple(a, low, quotient)

    def load_twiddles(self, values: list[int]) -> Op:
        self.lane_twiddles.append(values)
        offset = VECTOR_BYTES * (len(self.lane_twiddles) - 1)
        return self.add(f"ldr q{{0}}, [table, #{offset}]", pipes=["memory"])

    def times(self, a: Vector, factors: list[int]) -> Vector:
        if len(set(factors)) == 1:
            return self.times_constant(a, factors[0])
        pairs = [self.ring.barrett_pair(factor) for factor in factors]
        quotient = self.binary("sqrdmulh", a.value, self.load_twiddles([p[1] for p in pairs]))
        low = self.binary("mul", a.value, self.load_twiddles([p[0] for p in pairs]))
        return self.less_multiple(a, low, quotient)

    def sum_and_difference(self, a: Vector, b: Vector) -> tuple[Vector, Vector]:
        if a.bound + b.bound >= 1 << self.ring.bits - 1:
            a, b = self.reduce(a), self.reduce(b)
        difference = Vector(self.binary("sub", a.value, b.value), b.places, a.bound + b.bound)
        return Vector(self.binary("add", a.value, b.value), a.places, difference.bound), difference

    def butterfly(self, a: Vector, b: Vector) -> tuple[Vector, Vector]:
        (distance,) = {upper - lower for lower, upper in zip(a.places, b.places, strict=True)}
        self.phase = f"distance {distance}"
        twiddles = [self.ring.twiddle(place, distance) for place in a.places]
        if not self.scale:
            return self.sum_and_difference(a, self.times(b, twiddles))
        a, b = self.sum_and_difference(a, b)
        scale = self.scale if distance == N // 2 else 1
        b = self.times(b, [scale * pow(twiddle, -1, self.ring.q) for twiddle in twiddles])
        return self.times_constant(a, scale) if distance == N // 2 else a, b

    def shuffle(self, opcode: str, shape: str, a: Vector, b: Vector) -> tuple[Vector, Vector]:
        """The two instructions of trn, zip or uzp, on units of the shape 2d or 4s."""
        count = int(shape[0])
        size, both = self.ring.lanes // count, a.places + b.places

        def half(part: int) -> Vector:
            units = {
                "trn": [i - i % 2 + part + i % 2 * count for i in range(count)],
                "zip": [i // 2 + part * count // 2 + i % 2 * count for i in range(count)],
                "uzp": [2 * i + part for i in range(count)],
            }[opcode]
            text = f"{opcode}{part + 1} v{{0}}.{shape}, v{{1}}.{shape}, v{{2}}.{shape}"
            places = tuple(both[size * unit + i] for unit in units for i in range(size))
            value = self.add(text, a.value, b.value, pipes=["F1"])
            return Vector(value, places, max(a.bound, b.bound))

        return half(0), half(1)

    def layers_between(self, vectors: list[Vector], count: int) -> None:
        """The layers whose butterflies join vectors 1, 2, ..., 2^(count - 1) apart in the group."""
        for level in range(count) if self.scale else reversed(range(count)):
            for i in range(GROUP):
                if (j := i | 1 << level) != i:
                    vectors[i], vectors[j] = self.butterfly(vectors[i], vectors[j])

    def layers_within(self, vectors: list[Vector]) -> None:
        """The two layers whose butterflies join lanes of one vector."""
        forward = [("trn", "2d"), ("trn", "4s"), ("zip", "4s")]
        inverse = [("uzp", "4s"), ("trn", "4s"), ("trn", "2d")]
        for step, (opcode, shape) in enumerate(inverse if self.scale else forward):
            for i in range(0, GROUP, 2):
                pair = self.shuffle(opcode, shape, vectors[i], vectors[i + 1])
                vectors[i : i + 2] = self.butterfly(*pair) if step < 2 else pair

    def transform(self, index: int, wide: bool, bound: int) -> int:
        """Adds group `index` of a pass, and returns the bound of its outputs."""
        lanes = self.ring.lanes
        stride, first = (N // lanes // GROUP, index) if wide else (1, GROUP * index)
        offsets = [VECTOR_BYTES * stride * i for i in range(GROUP)]
        loads = [self.add(f"ldr q{{0}}, [source, #{at}]", pipes=["memory"]) for at in offsets]
        starts = [lanes * (first + stride * i) for i in range(GROUP)]
        vectors = [
            Vector(load, tuple(range(start, start + lanes)), bound)
            for load, start in zip(loads, starts, strict=True)
        ]
        if self.scale and not wide:
            self.layers_within(vectors)
        self.layers_between(vectors, 3 if wide else self.ring.layers - 5)
        if not self.scale and not wide:
            self.layers_within(vectors)
        self.phase = ""
        for vector, at in zip(vectors, offsets, strict=True):
            self.add(f"str q{{1}}, [target, #{at}]", vector.value, pipes=["memory"])
        return max(vector.bound for vector in vectors)

    def element_rows(self) -> list[list[int]]:
        lanes = self.ring.lanes
        assert len(self.elements) <= ELEMENT_VECTORS * lanes
        return [self.elements[i : i + lanes] for i in range(0, len(self.elements), lanes)]


def _print_pass(ring: Ring, scale: int, wide: bool, bound: int, table: list[list[int]]) -> int:
    """Appends the pass's twiddles to `table`, and returns the bound of its outputs."""
    groups = [Group(ring, scale) for _ in range(N // ring.lanes // GROUP)]
    (result,) = {group.transform(index, wide, bound) for index, group in enumerate(groups)}
    for group in groups[:1] if wide else groups:  # The wide groups share their twiddles.
        table += group.element_rows() + group.lane_twiddles
    body = groups[0]

    phase(f"The {'wide' if wide else 'narrow'} pass takes sizes of {bound} to at most {result}.")
    if scale or not wide:
        emit("mov source, poly")
    emit("mov target, poly")
    emit(f"mov groups, #{len(groups)}")
    if not wide:
        label("1")
    for register in range(len(body.element_rows())):
        emit(f"ldr q{register}, [table, #{VECTOR_BYTES * register}]")
    emit(f"add table, table, #{VECTOR_BYTES * len(body.element_rows())}")
    if wide:
        label("1")
    order = schedule(body.ops, PIPELINE, free=len(WORK_VECTORS))
    allocate(order, Allocator(Pool(WORK_VECTORS, "newest"), aarch64.VECTOR_TRANSFERS), {})
    if not wide:
        emit(f"add table, table, #{VECTOR_BYTES * len(body.lane_twiddles)}")
    for pointer in ("source", "target"):
        emit(f"add {pointer}, {pointer}, #{VECTOR_BYTES * (1 if wide else GROUP)}")
    emit("subs groups, groups, #1")
    emit("b.ne 1b")
    return result


def print_transform(name: str, ring: Ring, bounds: tuple[int, int], scale: int = 0) -> None:
    """Without `scale`, prints the NTT as name(poly, source), where the two may be the same.
    Otherwise prints the inverse as name(poly), with its outputs times `scale`.

    `bounds` limits the sizes of the inputs and of the outputs.
    """
    scale = scale * pow(2, -ring.layers, ring.q) % ring.q
    table = [[ring.q] * ring.lanes, [ring.barrett_pair(1)[1]] * ring.lanes]
    bound, promised = bounds
    code_section(name)
    with aarch64.function(name, NAMES):
        emit("adr table, 2f")
        emit(f"ldp modulus_q, reciprocal_q, [table], #{2 * VECTOR_BYTES}")
        for wide in (False, True) if scale else (True, False):
            bound = _print_pass(ring, scale, wide, bound, table)
        emit("ret")
    if bound > promised:
        raise ValueError(f"the outputs of {name} may reach {bound}, which exceeds {promised}")
    label("2", alignment=VECTOR_BYTES)
    for row in table:
        ring.print_vector(row)
