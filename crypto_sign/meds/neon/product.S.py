"""Prints product_m, product_n and product_panel of linear.h for every MEDS shape.

Only one pipe of the Cortex-A72 multiplies, but two add. So a row a times a matrix b is taken with
Winograd's identity, which trades half of the multiplications for additions:

    c[j] = sum((a[2i] + b[2i+1][j]) * (a[2i+1] + b[2i][j]))
           - sum(b[2i][j] * b[2i+1][j]) - sum(a[2i] * a[2i+1])

The caller gives the second sum, the column terms. The third, the row term, is what the first gives
for a column of zeros, so it appears by itself in a matrix's last column, which is padding. A panel
has no padding, and its caller gives the row terms too. The factors are below 2q and fit 16 bits.
The sums may wrap, but end as the true dot products, which are below 45 q^2.

A reduction is one long chain of latencies. So a row's sums are parked on the stack, and reduced
among the products of the next row; the first turn reduces whatever is there, into the same place.

Every element may be secret: no branch or address depends on one. Stack: at most 320 bytes.

    x0, x1    c and its step             v0        q, and round(2^31 / q)
    x2, x3    a and its step             v1        the row term of the parked row
    x4        b                          v2-v4     the strip under reduction
    x5        column terms               v5        a[2i] and a[2i+1]
    x6        rows left                  v6, v7    each of those in every lane
    x7        row terms (panel)          v8-v15    pieces of b, then factors: four steps in flight
    x8        where the parked row goes  v16-v31   the sums, a quad of columns each
    x9-x11    rows 2i and 2i+1 of b, and the distance to the next pair (panel)
"""

from dataclasses import dataclass

SHAPES = [(25, 26), (34, 35), (44, 45), (14, 14), (22, 22), (30, 30)]
PANEL_QUADS = 16

# How many steps ahead of its multiplications a step's additions and loads are placed.
ADD_LEAD = 2
LOAD_LEAD = 3
IN_FLIGHT = LOAD_LEAD + 1

HALVES = [("smlal", "4h"), ("smlal2", "8h")]


@dataclass(frozen=True)
class Strip:
    """The columns that one vector of b holds: two quads, or one at the edge."""

    index: int
    quads: range

    @property
    def lanes(self) -> str:
        return f"{4 * len(self.quads)}h"

    @property
    def sums(self) -> list[int]:
        return [16 + quad for quad in self.quads]

    def transfer(self, mnemonic: str, registers: list[int], base: str) -> list[str]:
        """Loads or stores 32-bit values for these columns."""
        places = zip(registers, self.quads, strict=False)
        return [f"{mnemonic} q{register}, [{base}, #{16 * quad}]" for register, quad in places]


@dataclass(frozen=True)
class Product:
    name: str
    depth: int
    quads: int
    is_panel: bool = False

    @property
    def strips(self) -> list[Strip]:
        starts = range(0, self.quads, 2)
        return [Strip(start // 2, range(start, min(start + 2, self.quads))) for start in starts]

    def load_b(self, register: int, row: int, strip: Strip) -> str:
        """A code's rows lie too far apart for offsets, so x9 and x10 walk down a panel."""
        target = f"{'q' if len(strip.quads) == 2 else 'd'}{register}"
        if not self.is_panel:
            return f"ldr {target}, [x4, #{16 * (row * len(self.strips) + strip.index)}]"
        base = "x4" if row < self.depth % 2 else f"x{9 + (row - self.depth) % 2}"
        return f"ldr {target}, [{base}, #{16 * strip.index}]"


@dataclass(frozen=True)
class Step:
    """What one or two rows of b add to one strip, by pipeline stage."""

    loads: list[str]
    additions: list[str]
    multiplications: list[str]


def multiplications(strip: Strip, x: int, y: str) -> list[str]:
    return [
        f"{mnemonic} v{total}.4s, v{x}.{lanes}, {y.format(lanes)}"
        for total, (mnemonic, lanes) in zip(strip.sums, HALVES, strict=False)
    ]


def single_step(product: Product, strip: Strip, x: int) -> Step:
    """Row 0 of an odd depth, which has no partner."""
    loads = ["ldr h2, [x2]"] if strip.index == 0 else []
    return Step([*loads, product.load_b(x, 0, strip)], [], multiplications(strip, x, "v2.h[0]"))


def pair_step(product: Product, row: int, strip: Strip, x: int) -> Step:
    """Rows `row` and `row + 1`, in registers x and x + 1."""
    lanes = strip.lanes
    loads = [product.load_b(x + i, row + i, strip) for i in (0, 1)]
    additions = [f"add v{x + i}.{lanes}, v{x + i}.{lanes}, v{7 - i}.{lanes}" for i in (0, 1)]
    if product.is_panel and strip == product.strips[-1]:
        loads += ["add x9, x9, x11", "add x10, x10, x11"]
    return Step(loads, additions, multiplications(strip, x, f"v{x + 1}.{{}}"))


def steps_of(product: Product) -> list[Step]:
    """A row's steps, with the loads and stores of its sums and the spreading of a in place."""
    strips, odd = product.strips, product.depth % 2
    steps: list[Step] = []

    def free_register() -> int:
        return 8 + 2 * (len(steps) % IN_FLIGHT)

    if odd:
        for strip in strips:
            steps.append(single_step(product, strip, free_register()))
    for row in range(odd, product.depth, 2):
        first = len(steps)
        for strip in strips:
            steps.append(pair_step(product, row, strip, free_register()))
        fetch = f"ldur s5, [x2, #{2 * row}]"
        spread = ["dup v7.8h, v5.h[1]", "dup v6.8h, v5.h[0]"]
        if first == 0:
            steps[0].loads[:0] = [fetch, *spread]
        else:
            steps[first - 1].loads.insert(0, fetch)
            steps[first - 1].additions.extend(spread)
    for strip, opening, closing in zip(strips, steps, steps[-len(strips) :], strict=False):
        opening.loads.extend(strip.transfer("ldr", strip.sums, "x5"))
        closing.multiplications.extend(strip.transfer("str", strip.sums, "sp"))
    return steps


def reduction(strip: Strip, sums: list[int], low: int) -> list[list[str]]:
    """The stages that finish a strip: the row term, then reduce_quad of linear.h, and the store."""

    def low_halves(target: int) -> list[str]:
        if len(sums) == 1:
            return [f"xtn v{target}.4h, v{sums[0]}.4s"]
        return [f"uzp1 v{target}.8h, v{sums[0]}.8h, v{sums[1]}.8h"]

    return [
        [f"sub v{total}.4s, v{total}.4s, v1.4s" for total in sums],
        low_halves(low),
        [f"sqrdmulh v{total}.4s, v{total}.4s, v0.s[1]" for total in sums],
        low_halves(sums[0]),
        [f"mls v{low}.{strip.lanes}, v{sums[0]}.{strip.lanes}, v0.h[0]"],
        [f"str q{low}, [x8, #{16 * strip.index}]"],
    ]


def parked_reduction(product: Product) -> list[str]:
    code: list[str] = []
    for strip in product.strips:
        sums = [2, 3][: len(strip.quads)]
        code += strip.transfer("ldr", sums, "sp")
        code += [line for stage in reduction(strip, sums, 4) for line in stage]
    return code


def last_reduction(product: Product) -> list[str]:
    """The last row is still in its registers, and its strips go side by side."""
    stages = zip(*(reduction(s, s.sums, 8 + s.index) for s in product.strips), strict=True)
    return [line for stage in stages for lines in stage for line in lines]


def interleave(*streams: list[str]) -> list[str]:
    """Takes from each stream in turn. A cycle dispatches at most one micro-op to each vector pipe,
    so like instructions must not stand together."""
    longest = max(map(len, streams))
    return [stream[i] for i in range(longest) for stream in streams if i < len(stream)]


def turn(product: Product) -> list[str]:
    """The loop body: one row's sums, with the parked row's reduction spread evenly among them."""
    steps, parked = steps_of(product), parked_reduction(product)
    # The reduction starts once v2 is free, and ends before the stack is written again.
    window = range(len(product.strips), len(steps) - len(product.strips))
    code: list[str] = []
    if product.is_panel:
        code += ["add x9, x4, x11, lsr #1" if product.depth % 2 else "mov x9, x4"]
        code += ["add x10, x9, x11, lsr #1"]
    for now in range(-LOAD_LEAD, len(steps)):
        code += interleave(
            steps[now].multiplications if now >= 0 else [],
            steps[now + ADD_LEAD].additions if 0 <= now + ADD_LEAD < len(steps) else [],
            steps[now + LOAD_LEAD].loads if now + LOAD_LEAD < len(steps) else [],
        )
        if now in window:
            begin, end = ((now - window.start + i) * len(parked) // len(window) for i in (0, 1))
            code += parked[begin:end]
    last_sum = product.strips[-1].sums[-1]
    return [
        *code,
        "ld1r {v1.4s}, [x7], #4" if product.is_panel else f"dup v1.4s, v{last_sum}.s[3]",
        "mov x8, x0",
        "add x0, x0, x1, lsl #1",
        "add x2, x2, x3, lsl #1",
        "subs x6, x6, #1",
    ]


def function(product: Product) -> list[str]:
    symbol, parked_bytes = f"MEDS_NAME({product.name})", 16 * (product.quads + product.quads % 2)
    saved = [f"d{8 + i}, d{9 + i}, [sp, #{parked_bytes + 8 * i}]" for i in range(0, 8, 2)]
    body = [
        f"sub sp, sp, #{parked_bytes + 64}",
        *(f"stp {pair}" for pair in saved),
        "ldr d0, 2f",
        "mov x8, sp",
        *(["mov x11, #4 * MEDS_CODE_STRIDE"] if product.is_panel else []),
        "1:",
        *turn(product),
        "b.ne 1b",
        *last_reduction(product),
        *(f"ldp {pair}" for pair in saved),
        f"add sp, sp, #{parked_bytes + 64}",
        "ret",
        ".balign 8",
        "2: .word MEDS_Q, MEDS_QUAD_BARRETT",
    ]
    return [
        f"    .global {symbol}",
        f"    .type {symbol}, %function",
        "    .balign 16",
        f"{symbol}:",
        *(f"    {line}" for line in body),
        f"    .size {symbol}, . - {symbol}",
    ]


def main() -> None:
    lines = ['#include "layout.h"', "    .text"]
    for i, (m, n) in enumerate(SHAPES):
        shape = f"MEDS_M == {m} && MEDS_N == {n} && MEDS_PANEL == {4 * PANEL_QUADS}"
        lines.append(f"#{'elif' if i else 'if'} {shape}")
        lines += function(Product("product_m", m, n // 4 + 1))
        if n != m:
            lines += function(Product("product_n", n, n // 4 + 1))
        lines += function(Product("product_panel", m, PANEL_QUADS, is_panel=True))
    lines += ["#else", '#error "add this shape to SHAPES in product.S.py"', "#endif"]
    lines.append('    .section .note.GNU-stack, "", %progbits')
    print("\n".join(lines))


if __name__ == "__main__":
    main()
