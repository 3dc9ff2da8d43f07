"""Print Keccak-f[1600] (FIPS 202, section 3) for the Cortex-M4.

    void KeccakF1600_StatePermute(uint64_t *state);

The state is secret; no branch or address depends on it, and its copies in the stack frame and the
FPU are wiped. It uses FRAME_BYTES + 56 bytes of stack, which need only be word-aligned.

A lane is two words: half 0 holds its even bits and half 1 its odd bits, so that rotating a lane
rotates each word and may swap them. Rotations are not carried out but remembered, and the barrel
shifter makes up for them when two words meet.

A round is ten steps. A step loads five words, applies theta, rho and chi, and stores one half of
an output row. It also adds that to the column parities, so a word is read only once a round.
Five parities, five inputs and a temporary leave three registers for theta's ten words D; the rest
wait in the FPU, where access takes one cycle and never stalls.

The first round reads the caller's state and the last writes it. Those between work on the stack,
which frees the pointer's register, in a loop of two rounds.

Timing: a step's loads form one burst, which a store held back from the step before closes at no
cost. Other stores stand alone. All instructions of a round are 32 bits wide and word-aligned.
"""

from collections.abc import Sequence
from dataclasses import dataclass

Word = tuple[int, int, int]  # x, y, half
Column = tuple[int, int]  # x, half
Step = tuple[int, int]  # y and half of the output

ROUNDS = 24
# Table 2 modulo 64, indexed [y][x].
RHO = (
    (0, 1, 62, 28, 27),
    (36, 44, 6, 55, 20),
    (3, 10, 43, 25, 39),
    (41, 45, 15, 21, 8),
    (18, 2, 61, 56, 14),
)
# One half of all rows, then the other. A search chose these orders, for few moves of words D.
STEPS = [(y, 1) for y in (1, 2, 0, 4, 3)] + [(y, 0) for y in (2, 0, 1, 3, 4)]
FIRST_D = (2, 0)

REGISTERS = [f"r{n}" for n in range(13)] + ["lr"]
# Between rounds r0-r4 hold the last five parities, and these two hold words that are not stored.
HELD_REGISTER, CARRIED_REGISTER = "r5", "r6"
POINTER = "lr"
# s0-s3 hold the constants of two rounds, and s4 points at the next four.
# s5-s9 hold the parities of the half that is finished first.
PARITY_SPILLS = [f"s{n}" for n in range(5, 10)]
SPILL_REGISTERS = [f"s{n}" for n in range(10, 20)]


def round_constant(index: int, half: int) -> int:
    """Algorithms 5 and 6."""
    lfsr, lane = 1, 0
    for t in range(7 * index + 7):
        if t >= 7 * index:
            lane |= (lfsr & 1) << (2 ** (t % 7) - 1)
        lfsr = (lfsr << 1) ^ (0x171 if lfsr & 0x80 else 0)
    return sum((lane >> (2 * bit + half) & 1) << bit for bit in range(32))


def rotation(count: int, half: int) -> tuple[int, int]:
    """Which half, rotated left by how much, gives `half` of a lane rotated left by `count`."""
    return half ^ (count & 1), (count + 1 - half) // 2


def source(word: Word) -> tuple[Word, int]:
    """The word that rho and pi move to `word`, and its rotation."""
    x, y = (word[0] + 3 * word[1]) % 5, word[0]
    half, count = rotation(RHO[y][x], word[2])
    return (x, y, half), count


def inputs(step: Step) -> list[Word]:
    return [source((x, *step))[0] for x in range(5)]


def column(word: Word) -> Column:
    return word[0], word[2]


def lag_of_word(word: Word) -> int:
    """The rotation owed to an output of chi. It is the same in every round, because each word
    takes its lag from D, each D from row 0 of the column to its left, and lane (0, 0) has none."""
    if word[:2] == (0, 0):
        return 0
    origin, count = source(word)
    return (lag_of_d(column(origin)) + count) % 32


def lag_of_d(of: Column) -> int:
    return lag_of_word(((of[0] - 1) % 5, 0, of[1]))


def plan_frame(carried: Word) -> dict[Word, tuple[int, int]]:
    """Each word's stack offset as an input of even and of odd rounds.

    A word that is written before its old value is read needs two slots. Where it can, it takes
    turns in them with a word whose life fits in the gaps.
    """
    written = {(x, *step): i for i, step in enumerate(STEPS) for x in range(5)}
    read = {word: i for i, step in enumerate(STEPS) for word in inputs(step)}
    short = [word for word in written if read[word] <= written[word] and word != carried]
    frame, size = {}, 0
    for word in (word for word in written if read[word] > written[word]):
        frame[word] = size, size + 4
        fits = [w for w in short if read[w] <= written[word] and read[word] <= written[w]]
        if fits:
            partner = min(fits, key=written.__getitem__)
            short.remove(partner)
            frame[partner] = size + 4, size
        size += 8
    return frame | {word: (size + 4 * i, size + 4 * i) for i, word in enumerate(short)}


@dataclass(eq=False)
class Value:
    """A word that is right once rotated left by `lag`."""

    register: str = ""
    lag: int = 0
    spill: str = ""


class Machine:
    """Emits instructions and allots registers. When none is free, the value in `next_use` that
    is needed last moves to the FPU."""

    def __init__(self, reserved: Sequence[str]) -> None:
        self.lines: list[str] = []
        self.free = [name for name in REGISTERS if name not in reserved]
        self.free_spills = list(SPILL_REGISTERS)
        self.next_use: dict[Value, int] = {}

    def emit(self, line: str) -> None:
        self.lines.append(line)

    def park(self, value: Value, spill: str) -> None:
        if value.spill != spill:
            self.emit(f"vmov {spill}, {value.register}")
        self.free.append(value.register)
        value.register, value.spill = "", spill

    def take(self, wish: str = "") -> str:
        if not self.free:
            victim = max((v for v in self.next_use if v.register), key=self.next_use.__getitem__)
            self.park(victim, victim.spill or self.free_spills.pop(0))
        name = wish if wish in self.free else max(self.free, key=REGISTERS.index)
        self.free.remove(name)
        return name

    def release(self, value: Value) -> None:
        self.next_use.pop(value, None)
        self.free.append(value.register)
        if value.spill in SPILL_REGISTERS:
            self.free_spills.append(value.spill)

    def fetch(self, value: Value) -> None:
        """Bring a value to a register, to stay there until it is put in `next_use` again."""
        self.next_use.pop(value, None)
        if not value.register:
            value.register = self.take()
            self.emit(f"vmov {value.register}, {value.spill}")

    def load(self, addresses: Sequence[str]) -> list[Value]:
        values = [Value(self.take()) for _ in addresses]
        for value, address in zip(values, addresses, strict=True):
            self.emit(f"ldr.w {value.register}, {address}")
        return values

    def combine(
        self, opcode: str, a: Value, b: Value, last_use: Sequence[Value], wish: str = ""
    ) -> Value:
        """The result has the lag of `a`."""
        for value in last_use:
            self.release(value)
        result = Value(self.take(wish), a.lag)
        shift = f", ror #{(a.lag - b.lag) % 32}" if (a.lag - b.lag) % 32 else ""
        self.emit(f"{opcode}.w {result.register}, {a.register}, {b.register}{shift}")
        return result

    def set_lag(self, value: Value, lag: int) -> None:
        if count := (lag - value.lag) % 32:
            self.emit(f"ror.w {value.register}, {value.register}, #{count}")
        value.lag = lag

    def settle(self, homes: dict[str, Value]) -> None:
        """Move values to the registers in which the next round expects them."""
        while strays := [home for home, value in homes.items() if value.register != home]:
            home = next((name for name in strays if name in self.free), strays[0])
            value, target = homes[home], self.take(home)
            self.emit(f"mov.w {target}, {value.register}")
            self.release(value)
            value.register = target


# The last step makes one input of the next round's first step, which stays in a register.
(CARRIED,) = (word for word in inputs(STEPS[0]) if word[1:] == STEPS[-1])
HELD = ((CARRIED[0] - 1) % 5, *STEPS[-1])
FRAME = plan_frame(CARRIED)
FRAME_BYTES = max(max(offsets) for offsets in FRAME.values()) + 4


def in_state(word: Word) -> str:
    x, y, half = word
    return f"[{POINTER}, #{8 * (x + 5 * y) + 4 * half}]"


class Round:
    """Code for round `index`. That of rounds 1 and 2 serves for all up to round 22."""

    def __init__(self, index: int) -> None:
        self.index, self.first, self.last = index, index == 0, index == ROUNDS - 1
        self.m = Machine([POINTER] if self.first or self.last else [])
        self.parity: dict[Column, Value] = {}
        self.d: dict[Column, Value] = {}
        self.held: tuple[Value, str] | None = None
        self.carried = Value()
        if self.first:
            self.sum_columns()
        else:
            self.resume()
        for number in range(len(STEPS)):
            self.m.emit(f"@ Round {index}, row {STEPS[number][0]}, half {STEPS[number][1]}")
            self.chi(number, self.theta_rho_pi(number))
        if self.last:
            self.store_held()
        else:
            self.suspend()

    def sum_columns(self) -> None:
        words = [(x, *step) for step in STEPS for x in range(5)]
        for start in range(0, len(words), 8):
            burst = words[start : start + 8]
            for word, value in zip(burst, self.m.load([in_state(w) for w in burst]), strict=True):
                if total := self.parity.get(column(word)):
                    value = self.m.combine("eor", total, value, [total, value])
                self.parity[column(word)] = value
                if word[1:] == STEPS[4]:
                    self.m.park(value, PARITY_SPILLS[word[0]])

    def resume(self) -> None:
        for x in range(5):
            early, late = (x, 0, STEPS[0][1]), (x, 0, STEPS[-1][1])
            self.parity[column(early)] = Value("", lag_of_word(early), PARITY_SPILLS[x])
            self.parity[column(late)] = Value(self.m.take(f"r{x}"), lag_of_word(late))
        self.held = Value(self.m.take(HELD_REGISTER)), f"[sp, #{FRAME[HELD][self.index % 2]}]"
        self.carried = Value(self.m.take(CARRIED_REGISTER))

    def suspend(self) -> None:
        assert self.held
        homes = {f"r{x}": self.parity[x, STEPS[-1][1]] for x in range(5)}
        self.m.settle(homes | {HELD_REGISTER: self.held[0], CARRIED_REGISTER: self.carried})

    def store_held(self) -> None:
        if self.held:
            value, address = self.held
            self.m.emit(f"str.w {value.register}, {address}")
            if value not in self.parity.values():
                self.m.release(value)
            self.held = None

    def load_inputs(self, number: int) -> dict[Column, Value]:
        words = inputs(STEPS[number])
        if self.first:
            values = dict(zip(words, self.m.load([in_state(w) for w in words]), strict=True))
        else:
            stored = [word for word in words if word != CARRIED]
            loaded = self.m.load([f"[sp, #{FRAME[word][self.index % 2]}]" for word in stored])
            values = {CARRIED: self.carried} | dict(zip(stored, loaded, strict=True))
            for word in words:
                values[word].lag = lag_of_word(word)
        self.store_held()
        return {column(word): values[word] for word in words}

    def apply_d(self, number: int, of: Column, row: dict[Column, Value]) -> None:
        """Add one D to the step's inputs if they need it, then drop it or note its next use."""
        d = self.d[of]
        self.m.fetch(d)
        if a := row.get(of):
            is_origin = of[0] == 0 and STEPS[number][0] == 0
            row[of] = self.m.combine("eor", *((a, d) if is_origin else (d, a)), [a])
        uses = [n for n in range(number + 1, len(STEPS)) if of in map(column, inputs(STEPS[n]))]
        if uses:
            self.m.next_use[d] = uses[0]
        else:
            self.m.release(d)

    def make_d(self, row: dict[Column, Value]) -> None:
        """Each parity serves two words D, which links all ten in a ring. Walk it."""
        parity, self.parity = self.parity, {}
        start = x, half = FIRST_D
        for remaining in reversed(range(10)):
            other, count = rotation(1, half)
            left, right = parity[(x - 1) % 5, half], parity[(x + 1) % 5, other]
            self.m.fetch(left)
            self.m.fetch(right)
            turned = Value(right.register, right.lag + count)
            dead = [left, right] if not remaining else [] if (x, half) == start else [left]
            self.d[x, half] = self.m.combine("eor", left, turned, dead)
            if not self.last:
                self.m.set_lag(self.d[x, half], lag_of_d((x, half)))
            self.apply_d(0, (x, half), row)
            x, half = (x + 2) % 5, other

    def theta_rho_pi(self, number: int) -> list[Value]:
        row = self.load_inputs(number)
        if number == 0:
            self.make_d(row)
        else:
            for of in sorted(row, key=lambda of: not self.d[of].register):
                self.apply_d(number, of, row)
        sources = [source((x, *STEPS[number])) for x in range(5)]
        for word, count in sources:
            row[column(word)].lag += count
        return [row[column(word)] for word, _ in sources]

    def iota(self, value: Value, half: int) -> None:
        name = value.register
        if self.first or self.last:
            for shift in range(0, 32, 8):
                if byte := round_constant(self.index, half) & (0xFF << shift):
                    self.m.emit(f"eor.w {name}, {name}, #{byte:#x}")
            return
        constant = Value(spill=f"s{2 * (self.index - 1) + half}")
        self.m.fetch(constant)
        self.m.emit(f"eor.w {name}, {name}, {constant.register}")
        if (self.index, half) == (2, 1):
            *earlier, final = (round_constant(i, half) for i in range(2, ROUNDS - 1, 2))
            assert final not in earlier
            self.m.emit(f"cmp.w {constant.register}, #{final:#x} @ ends the loop")
        self.m.free.append(constant.register)

    def chi(self, number: int, b: list[Value]) -> None:
        y, half = STEPS[number]
        closing = number == len(STEPS) - 1 and not self.last
        # Lane (0, 0) comes last, when there is a register for its round constant.
        order = [((CARRIED[0] if closing else 0) + 1 + i) % 5 for i in range(5)]
        if self.last:
            # An output can take the lag of b[x] or of b[x + 2], so three rotations clear all five.
            for x in range(3):
                self.m.set_lag(b[x], 0)
        for i, x in enumerate(order):
            word = x, y, half
            needed = {b[(later + k) % 5] for later in order[i + 1 :] for k in range(3)}
            own, inverted, plain = (b[(x + k) % 5] for k in range(3))
            t = self.m.combine(
                "bic", plain, inverted, [v for v in (plain, inverted) if v not in needed]
            )
            wish = f"r{x}" if number % 5 == 0 else ""
            if closing:
                wish = {HELD: HELD_REGISTER, CARRIED: CARRIED_REGISTER}.get(word, "")
            operands = (t, own) if self.last and x >= 3 else (own, t)
            out = self.m.combine("eor", *operands, [t] if own in needed else [t, own], wish)
            if (x, y) == (0, 0):
                self.iota(out, half)
            self.put(number, word, out, hold=word == HELD if closing else i == 4)

    def put(self, number: int, word: Word, out: Value, hold: bool) -> None:
        """Store an output, or hold it for the next burst, and add it to its column's parity."""
        dead = []
        if word == CARRIED and not self.last:
            self.carried = out
        else:
            address = in_state(word) if self.last else f"[sp, #{FRAME[word][1 - self.index % 2]}]"
            if hold:
                self.held = out, address
            else:
                self.m.emit(f"str.w {out.register}, {address}")
                dead = [out]
        if self.last:
            if dead:
                self.m.release(out)
            return
        if total := self.parity.get(column(word)):
            a, b = (out, total) if word[1] == 0 else (total, out)
            out = self.m.combine("eor", a, b, [total, *dead], f"r{word[0]}")
        self.parity[column(word)] = out
        if number == 4:
            self.m.park(out, PARITY_SPILLS[word[0]])


def main() -> None:
    first, odd, even, last = ("\n    ".join(Round(i).m.lines) for i in (0, 1, 2, ROUNDS - 1))
    wipe = "\n    ".join(f"str r0, [sp, #{offset}]" for offset in range(0, FRAME_BYTES, 4))
    constants = "\n    ".join(
        f".word {round_constant(i, 0)}, {round_constant(i, 1):#010x}" for i in range(1, ROUNDS - 1)
    )
    print(f"""\
    .syntax unified
    .thumb
    .section .text.KeccakF1600_StatePermute, "ax", %progbits
    .balign 4
keccak_round_constants:
    {constants}

    .global KeccakF1600_StatePermute
    .type KeccakF1600_StatePermute, %function
KeccakF1600_StatePermute:
    push.w {{r0, r4-r11, lr}}
    vpush {{s16-s19}}
    mov {POINTER}, r0
    sub.n sp, #{FRAME_BYTES}
    adr.w r1, keccak_round_constants
    vmov s4, r1
    {first}
1:  vmov r12, s4
    vldmia r12!, {{s0-s3}}
    vmov s4, r12
    {odd}
    {even}
    bne.w 1b
    ldr.w {POINTER}, [sp, #{FRAME_BYTES + 16}]
    {last}
    movs r0, #0
    {wipe}
    vldmia sp, {{s5-s15}}
    add sp, #{FRAME_BYTES}
    vpop {{s16-s19}}
    pop.w {{r0, r4-r11, pc}}
    .size KeccakF1600_StatePermute, . - KeccakF1600_StatePermute""")


if __name__ == "__main__":
    main()
