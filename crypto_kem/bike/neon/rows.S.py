"""Prints add_rows and count_rows of rows.h for each BIKE set.

    void add_rows(window *w, strips *sum, const row_step *steps, size_t count);
    void count_rows(window *w, strips *carries, const row_step *steps, size_t count, strips *ones);

A step is one pass over the window, in which the core's two halves do a job each. The vector pipes
take the row: two conditional copies, a shift by bits, and the addition. The integer pipes move the
window for the next step, with two conditional copies on the flags. They store to a vector only
after the row has read it. Alone, the vector pipes would need two more BITs a vector, and the
Cortex-A72 does only one a cycle.

Each side keeps the vectors that a copy reaches over in a ring of 13 registers, so the loop is
unrolled 13 times. Every access is aligned.

The window, the sums and the steps' contents are secret. No branch or address depends on them, and
none is put on the stack, of which 112 bytes are used.

    x0        the window                    v0, v1    masks: the row starts 2, or 1, vectors in
    x1        the sum, or the carries       v2, v3    the shifts down and up
    x2        the ones                      v4        the bits that come from the next vector
    x3        turns left, and a temporary   v5-v7     the adder's operands
    x4-x30    the ring, but for x18         v16-v28   the ring
    C, N      move by 8, and by 4, vectors  v29       the adder's sum
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from assembly import function, source_file

LENGTHS = [12323, 24659, 40973]
RING = 13
GENERAL = [f"x{n}" for n in range(4, 31) if n != 18]
FAR, NEAR = 8, 4
STEPS_AT, FRAME = 96, 112  # the next step, and then the end of the steps


def pair(i: int) -> list[str]:
    return GENERAL[2 * (i % RING) :][:2]


def vector(i: int) -> str:
    return f"v{16 + i % RING}"


@dataclass(frozen=True)
class Stage:
    """Turn t does this to vector t + lead, if that is below the window's length plus `beyond`.
    In the text, @ stands for the vector's offset."""

    lead: int
    beyond: int
    text: Callable[[int], str]


def load(lead: int, register: int, base: str) -> Stage:
    return Stage(lead, 0, lambda _: f"ldr q{register}, [{base}, @]")


def bitwise(lead: int, text: str, beyond: int = 0) -> Stage:
    """{0}, {1} and {2} are the ring's registers for this vector and the next two."""
    name, operands = text.split(maxsplit=1)
    shape = "2d" if name == "ushl" else "16b"
    shaped = ", ".join(f"{operand}.{shape}" for operand in operands.split(", "))
    return Stage(lead, beyond, lambda i: f"{name} {shaped}".format(*map(vector, range(i, i + 3))))


def select(lead: int, distance: int, lane: int, condition: str) -> Stage:
    def text(i: int) -> str:
        here, there = pair(i)[lane], pair(i + distance)[lane]
        return f"csel {here}, {there}, {here}, {condition}"

    return Stage(lead, lead, text)


# The move. A vector's registers are free again once it is stored.
FETCH = Stage(FAR + NEAR, FAR + NEAR, lambda i: f"ldp {', '.join(pair(i))}, [x0, @]")
FAR_0, FAR_1 = (select(NEAR, FAR, lane, "cs") for lane in (0, 1))
NEAR_0, NEAR_1 = (select(0, NEAR, lane, "mi") for lane in (0, 1))
MOVED = Stage(0, 0, lambda i: f"stp {', '.join(pair(i))}, [x0, @]")

# The row. Each stage is at least a turn ahead of the next, which hides its latency.
READ = Stage(10, 4, lambda i: f"ldr q{vector(i)[1:]}, [x0, @]")
BY_2 = bitwise(7, "bit {0}, {2}, v0", beyond=2)
BY_1 = bitwise(5, "bit {0}, {1}, v1", beyond=1)
UP = bitwise(3, "ushl v4, {1}, v3")
DOWN = bitwise(3, "ushl {0}, {0}, v2")
JOIN = bitwise(2, "orr {0}, {0}, v4")


def write(lead: int) -> Stage:
    return Stage(lead, 0, lambda i: f"str q{vector(i)[1:]}, [x1, @]")


# A sum in GF(2), and a full adder of the row, its partner and the ones.
TOTAL = bitwise(1, "eor {0}, {0}, v5")
ODD = bitwise(1, "eor v7, v5, v6")
ONES = bitwise(1, "eor v29, v7, {0}")
CARRY = bitwise(1, "bif {0}, v5, v7")
WRITE_ONES = Stage(0, 0, lambda _: "str q29, [x2, @]")

# A turn of each kind of pass. The core dispatches three instructions a cycle, but only one to each
# integer or vector pipe. In the estimate, these orders come close to three a cycle.
PUT = [
    *(FETCH, BY_2, DOWN, FAR_1, BY_1, write(1), FAR_0),
    *(NEAR_0, READ, JOIN, NEAR_1, MOVED, UP),
]
ADD = [
    *(FETCH, JOIN, UP, READ, BY_2, write(0), FAR_0, FAR_1, TOTAL),
    *(NEAR_0, NEAR_1, DOWN, load(2, 5, "x1"), BY_1, MOVED),
]
COUNT = [
    *(WRITE_ONES, DOWN, FETCH, FAR_1, JOIN, FAR_0, NEAR_1, ODD, load(2, 6, "x2"), UP),
    *(BY_1, NEAR_0, BY_2, ONES, READ, MOVED, CARRY, load(2, 5, "x1"), write(0)),
]


def continuation(r: int, turn: int) -> list[str]:
    """A vector past the window's end, from those that the move has just fetched. The first strip
    goes on into the second, and the second into the first, less the padding."""
    vectors = -(-r // 128)
    words, bits = divmod(-r % 128, 64)
    i = turn + FETCH.lead - words - 1
    if not 0 <= i < FAR + NEAR:
        return []
    return [
        f"extr x3, {pair(i + words + 1)[0]}, {pair(i + words)[0]}, #{bits}",
        f"str {pair(i)[1]}, [x0, #{16 * (vectors + i)}]",
        f"str x3, [x0, #{16 * (vectors + i) + 8}]",
    ]


def one_pass(r: int, stages: list[Stage], pointers: list[str]) -> list[str]:
    vectors = -(-r // 128)

    def turn(t: int, origin: int) -> list[str]:
        """The pointers stand at vector `origin`."""
        return [
            stage.text(i).replace("@", f"#{16 * (i - origin)}")
            for stage in stages
            if 0 <= (i := t + stage.lead) < vectors + stage.beyond
        ]

    def advance(count: int) -> list[str]:
        """An immediate has 12 bits."""
        name, size = "add" if count > 0 else "sub", 16 * abs(count)
        parts = [part for part in (size & ~0xFFF, size & 0xFFF) if part]
        return [f"{name} {pointer}, {pointer}, #{part}" for part in parts for pointer in pointers]

    # Whole turns run from `first` to `last`. The loop is entered part of the way through.
    first = 2
    last = min(vectors + stage.beyond - stage.lead for stage in stages)
    laps, skipped = -(-(last - first) // RING), (first - last) % RING
    start = last - RING
    opening = (turn(t, 0) + continuation(r, t) for t in range(-FETCH.lead, first))
    loop = [turn(t, start) for t in range(start, last)]
    return [
        f"ldr x3, [sp, #{STEPS_AT}]",
        "ld1r {v4.8h}, [x3]",
        "ldrh w4, [x3], #2",
        f"str x3, [sp, #{STEPS_AT}]",
        "lsl w4, w4, #16",
        "cmn w4, w4",
        "movi v0.8h, #2, lsl #8",
        "movi v1.8h, #1, lsl #8",
        "movi v3.16b, #64",
        "cmtst v0.8h, v0.8h, v4.8h",
        "cmtst v1.8h, v1.8h, v4.8h",
        "neg v2.16b, v4.16b",
        "sub v3.16b, v3.16b, v4.16b",
        *chain(*opening),
        *advance(first - skipped),
        f"mov x3, #{laps}",
        "b 3f",
        "2:",
        *chain(*loop[:skipped]),
        "3:",
        *chain(*loop[skipped:]),
        "sub x3, x3, #1",
        *advance(RING),
        "cbnz x3, 2b",
        *chain(*(turn(t, last) for t in range(last, vectors))),
        *advance(-last),
    ]


def finished(branch: str) -> list[str]:
    return [f"ldp x3, x4, [sp, #{STEPS_AT}]", "cmp x3, x4", branch]


def walk(name: str, setup: list[str], passes: list[str]) -> list[str]:
    saved = [f"x{19 + i}, x{20 + i}, [sp, #{8 * i}]" for i in range(0, 12, 2)]
    body = [
        f"sub sp, sp, #{FRAME}",
        *(f"stp {each}" for each in saved),
        "add x5, x2, x3, lsl #1",
        f"stp x2, x5, [sp, #{STEPS_AT}]",
        *setup,
        "1:",
        *passes,
        *finished("b.ne 1b"),
        "4:",
        *(f"ldp {each}" for each in saved),
        f"add sp, sp, #{FRAME}",
        "ret",
    ]
    return function(name, body)


def add_rows(r: int) -> list[str]:
    return walk("add_rows", [], one_pass(r, ADD, ["x0", "x1"]))


def count_rows(r: int) -> list[str]:
    passes = [
        *one_pass(r, PUT, ["x0", "x1"]),
        *finished("b.eq 4f"),
        *one_pass(r, COUNT, ["x0", "x1", "x2"]),
        "mov x3, #16 * VECTORS",
        "add x1, x1, x3",
    ]
    return walk("count_rows", ["mov x2, x4"], passes)


if __name__ == "__main__":
    print(source_file("BIKE_R", {r: add_rows(r) + count_rows(r) for r in LENGTHS}))
