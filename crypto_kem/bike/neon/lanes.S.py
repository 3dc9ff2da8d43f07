"""Prints lane_products of leaf.c: sixteen carry-less products, one in each byte lane.

    void lane_products(uint32_t *product, const uint32_t *a, const uint32_t *b, size_t n);

x1 and x2 point at LANE_BYTES vectors each, and x0 at twice as many; n is not read. All are secret,
and the code has no branch. It uses v0-v7 and v16-v31, and leaves secrets in at most LANE_STACK
bytes of stack.

Karatsuba halves the operands down to a schoolbook product. Its terms have 16 bits a lane, and so
take two vectors each. Cutting them into bytes costs three instructions a term, and is put off for
as long as the wide sums cost less.
"""

from functools import reduce

from assembly import function, source_file
from dataflow import Allocator, Value, schedule

SIZES = [20, 24]
WIDE_UP_TO = 6
SCHOOLBOOK_UP_TO = 5

# The vectors of one coefficient: one for a byte a lane, and two for 16 bits.
Term = tuple[Value, ...]


class Product:
    def __init__(self) -> None:
        self.values: list[Value] = []

    def emit(self, name: str, a: Value, b: Value, shapes: str = "16b 16b") -> Value:
        result, source = shapes.split()
        self.values.append(
            Value(f"{name} v{{0}}.{result}, v{{1}}.{source}, v{{2}}.{source}", (a, b))
        )
        return self.values[-1]

    def add(self, *terms: Term) -> Term:
        """An empty term is zero."""

        def add_two(a: Term, b: Term) -> Term:
            return tuple(self.emit("eor", x, y) for x, y in zip(a, b, strict=True))

        return reduce(add_two, filter(None, terms))

    def times(self, a: Term, b: Term) -> Term:
        return self.emit("pmull", a[0], b[0], "8h 8b"), self.emit("pmull2", a[0], b[0], "8h 16b")

    def schoolbook(self, a: list[Term], b: list[Term]) -> list[Term]:
        n = len(a)
        return [
            self.add(*(self.times(a[i], b[k - i]) for i in range(n) if 0 <= k - i < n))
            for k in range(2 * n - 1)
        ]

    def karatsuba(self, a: list[Term], b: list[Term], *, wide: bool) -> list[Term]:
        half, smaller = len(a) // 2, self.wide if wide else self.narrow
        low, high = smaller(a[:half], b[:half]), smaller(a[half:], b[half:])
        # (1 + y)(low + y high) + y middle, where y is `half` terms.
        ends = [*low[:half], *map(self.add, [*low[half:], ()], high[:half]), *high[half:]]
        sums = [list(map(self.add, each[:half], each[half:])) for each in (a, b)]
        middle = smaller(*sums)
        inner = [self.add(term, ends[i], ends[half + i]) for i, term in enumerate(middle)]
        return [*ends[:half], *inner, *ends[len(middle) :]]

    def wide(self, a: list[Term], b: list[Term]) -> list[Term]:
        if len(a) <= SCHOOLBOOK_UP_TO:
            return self.schoolbook(a, b)
        return self.karatsuba(a, b, wide=True)

    def narrow(self, a: list[Term], b: list[Term]) -> list[Term]:
        if len(a) > WIDE_UP_TO:
            return self.karatsuba(a, b, wide=False)
        terms: list[Term] = [()]
        for first, second in self.wide(a, b):
            terms[-1] = self.add(terms[-1], (self.emit("uzp1", first, second),))
            terms.append((self.emit("uzp2", first, second),))
        return terms


def lane_products(size: int) -> list[str]:
    product = Product()
    a, b = ([(Value(home=f"[x{n}, #{16 * i}]"),) for i in range(size)] for n in (1, 2))
    for i, (value,) in enumerate(product.narrow([*a], [*b])):
        value.home = f"[x0, #{16 * i}]"
    allocator = Allocator(schedule(product.values))
    code, frame = allocator.run(), 16 * allocator.slots
    body = [f"sub sp, sp, #{frame}", *code, f"add sp, sp, #{frame}", "ret"]
    return [
        f"#if {frame} > LANE_STACK",
        '#error "lane_products needs more than LANE_STACK"',
        "#endif",
        *function("lane_products", body),
    ]


if __name__ == "__main__":
    print(source_file("LANE_BYTES", {size: lane_products(size) for size in SIZES}))
