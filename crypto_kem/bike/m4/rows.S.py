"""Prints add_row and count_row of ../opt/primitives.h.

A row is made as it is used: a SEL and a conditional MOV skip whole words, and a UMLAL shifts the
bits. GE and C hold the two bits of `skip`, and nothing in a loop changes them. The words, `skip`
and the multiplier are secret; the level is not. Stack: 36 bytes.

Each block loads all that it needs in one burst, and ends the burst with a store held over from
the block before, which hides the last load's second cycle. Values move from register to register,
so they are allocated here, and moved back to their first places at the end of a turn.
"""

from collections.abc import Callable, Sequence

WINDOW, TARGET, MULTIPLIER = "r11", "r12", "lr"
POOL = [f"r{n}" for n in range(11)]
LOW = POOL[:8]
END = "s0"
SAVED = 3


def emit(*instructions: str) -> None:
    for instruction in instructions:
        print(f"    {instruction}")


class Row:
    """The state of a pass over a row and its target, which has `stride` words for each of its."""

    def __init__(self, stride: int) -> None:
        self.stride = stride
        self.free = POOL[4:]
        # Two words not yet skipped, one skipped by two, and the bits shifted out of the last.
        self.raw = [POOL[2], POOL[3]]
        self.last, self.carry = POOL[1], POOL[0]
        self.held: tuple[str, int] | None = None
        self.done = 0  # Words since the pointers last moved.

    def start(self) -> None:
        first, spare = self.carry, self.free[0]
        words = [first, self.last, *self.raw]
        emit(*(f"ldr.w {register}, [{WINDOW}, #{4 * i}]" for i, register in enumerate(words)))
        emit(f"sel {first}, {self.raw[0]}, {first}", f"sel {self.last}, {self.raw[1]}, {self.last}")
        emit("it cs", f"movcs {first}, {self.last}")
        emit(f"umull {spare}, {self.carry}, {first}, {MULTIPLIER}")

    def offset(self, word: int, field: int) -> int:
        return 4 * (self.stride * (self.done + word) + field)

    def load(self, base: str, offset: int) -> str:
        register = self.free.pop()
        emit(f"ldr.w {register}, [{base}, #{offset}]")
        return register

    def store(self, register: str, offset: int) -> None:
        emit(f"str{'.w' if offset >= 0 else ''} {register}, [{TARGET}, #{offset}]")
        self.free.append(register)

    def put(self, register: str, offset: int, hold: bool) -> None:
        if hold:
            self.held = (register, offset)
        else:
            self.store(register, offset)

    def release(self) -> None:
        if self.held:
            self.store(*self.held)
        self.held = None

    def read(self, count: int, fields: Sequence[int]) -> list[tuple[str, list[str]]]:
        """The next words of the row, each with those fields of its target."""
        raw = self.raw + [self.load(WINDOW, 4 * (self.done + 4 + i)) for i in range(count)]
        targets = [[self.load(TARGET, self.offset(i, f)) for f in fields] for i in range(count)]
        self.release()
        emit(*(f"sel {raw[i]}, {raw[i + 2]}, {raw[i]}" for i in range(count)))
        words = [self.last, *raw[:count]]
        self.raw, self.last = raw[count:], words[count]

        # An IT is free after a 16-bit instruction. One wide MOV keeps the rest on whole words.
        zero = min(self.free, key=POOL.index)
        self.free.remove(zero)
        emit(f"movs {zero}, #0" if zero in LOW else f"mov.w {zero}, #0", f"i{'t' * count} cs")
        for i in range(count):
            wide = i == 0 and (count % 2 == 1) == (zero in LOW)
            emit(f"movcs{'.w' if wide else ''} {words[i]}, {words[i + 1]}")

        shifted = []
        for i in range(count):
            if i > 0:
                zero = words[i - 1]
                emit(f"mov.w {zero}, #0")
            emit(f"umlal {self.carry}, {zero}, {words[i]}, {MULTIPLIER}")
            shifted.append(self.carry)
            self.carry = zero
        self.free.append(words[count - 1])
        return list(zip(shifted, targets, strict=True))

    def live(self) -> list[str]:
        assert self.held
        return [*self.raw, self.last, self.carry, self.held[0]]

    def move_on(self) -> None:
        assert self.held
        step = self.offset(0, 0)
        emit(f"add.w {WINDOW}, {WINDOW}, #{4 * self.done}", f"addw {TARGET}, {TARGET}, #{step}")
        self.held = (self.held[0], self.held[1] - step)
        self.done = 0


def move_all(sources: list[str], targets: list[str]) -> None:
    moves = {to: source for source, to in zip(sources, targets, strict=True) if to != source}
    while moves:
        to = next((to for to in moves if to not in moves.values()), None)
        if to is None:
            spare = next(each for each in POOL if each not in sources + targets)
            to = next(iter(moves))
            emit(f"mov.w {spare}, {moves[to]}")
            moves[to] = spare
        else:
            emit(f"mov.w {to}, {moves.pop(to)}")


Block = Callable[[Row, int], None]


def whole_row(stride: int, block: Block, sizes: Sequence[int]) -> None:
    """Four words, then turns of blocks of these sizes. Returns from the function."""

    def blocks(counts: Sequence[int]) -> None:
        for count in counts:
            block(row, count)
            row.done += count
        row.move_on()

    row = Row(stride)
    row.start()
    first = min(sizes)
    blocks([first] * (4 // first))
    places, held = row.live(), row.held
    print("1:")
    blocks(sizes)
    move_all(row.live(), places)
    spare = next(each for each in POOL if each not in places)
    emit(f"vmov {spare}, {END}", f"teq {spare}, {WINDOW}", "bne.w 1b")
    row.held = held
    row.release()
    emit("pop.w {r4-r11, pc}")


def add(row: Row, count: int) -> None:
    for i, (word, (total,)) in enumerate(row.read(count, [0])):
        emit(f"eor.w {total}, {total}, {word}")
        row.free.append(word)
        row.put(total, row.offset(i, 0), hold=i == count - 1)


def full_adder(row: Row, carry: str, saved: str, plane: str, offset: int) -> None:
    """Stores the sum of the three, and leaves their majority in `carry`."""
    emit(f"eor.w {saved}, {saved}, {plane}", f"eor.w {plane}, {plane}, {carry}")
    emit(f"eor.w {carry}, {carry}, {saved}", f"orr.w {saved}, {saved}, {plane}")
    row.store(carry, offset)
    row.free.remove(carry)
    emit(f"eor.w {carry}, {carry}, {saved}")
    row.free += [saved, plane]


def counting(level: int) -> Block:
    def block(row: Row, count: int) -> None:
        for i, (carry, fields) in enumerate(row.read(count, range(2 * level))):
            for k in range(level):
                full_adder(row, carry, fields[2 * k], fields[2 * k + 1], row.offset(i, 2 * k + 1))
            row.put(carry, row.offset(i, 2 * level), hold=i == count - 1)

    return block


def rippling(row: Row, count: int) -> None:
    """The top level needs two bursts."""
    ((carry, fields),) = row.read(count, range(2 * SAVED - 2))
    for k in range(SAVED - 1):
        full_adder(row, carry, fields[2 * k], fields[2 * k + 1], row.offset(0, 2 * k + 1))
    saved, plane, *upper = (
        row.load(TARGET, row.offset(0, field)) for field in range(2 * SAVED - 2, 2 * SAVED + 4)
    )
    full_adder(row, carry, saved, plane, row.offset(0, 2 * SAVED - 1))
    for field in range(2 * SAVED, row.stride):
        if not upper:
            upper = [row.load(TARGET, row.offset(0, field))]
        plane, top = upper.pop(0), field == row.stride - 1
        emit(f"eor.w {plane}, {plane}, {carry}")
        row.put(plane, row.offset(0, field), hold=top)
        if not top:
            emit(f"bic.w {carry}, {carry}, {plane}")
    row.free.append(carry)


def enter(name: str) -> None:
    print(f"function BIKE_NAME({name})")
    emit("push.w {r4-r11, lr}", f"mov.w {TARGET}, r0", f"mov.w {WINDOW}, r1")
    emit(f"mov.w {MULTIPLIER}, r3", "movw r0, #4 * POLY_WORDS", "add.w r0, r0, r1")
    emit(f"vmov {END}, r0", "sbfx r0, r2, #1, #1", "uadd8 r0, r0, r0", "lsrs.w r2, r2, #1")


def main() -> None:
    print('#include "function.inc"\n#include "layout.h"')
    print(f"#if SAVED != {SAVED}\n#error the levels have changed\n#endif")
    enter("add_row")
    whole_row(1, add, [3, 3, 2] * 4)
    print("end_function BIKE_NAME(add_row)")

    for planes in (7, 8):
        print(f"#if PLANES == {planes}")
        enter("count_row")
        emit("ldr.w r0, [sp, #36]")
        levels = [
            (counting(0), [4] * 8),
            (counting(1), [2] * 8),
            (counting(2), [1] * 8),
            (rippling, [1] * 8),
        ]
        for level, (block, sizes) in enumerate(levels):
            if level < SAVED:
                emit(f"teq r0, #{level}", "bne.w 2f")
            whole_row(planes + SAVED, block, sizes)
            print("2:")
        print("end_function BIKE_NAME(count_row)\n#endif")


main()
