"""Print the functions of sha2_blocks.h (FIPS 180-4, sections 6.2.2 and 6.4.2) for the Cortex-M4.

The working variables are renamed from round to round instead of moved. What does not fit the core
registers waits in s0-s15, where access takes one cycle: SHA-256's schedule, SHA-512's variables.
Both functions keep their arguments on the stack. SHA-256 uses 48 bytes of it, and SHA-512 176.
"""

from thumb import REGISTERS, emit, function, label, load_address, wipe_scratch_registers

Pair = tuple[str, str]  # the lower and the upper half of a 64-bit word


def next_block(start: str, arguments: int, block_bytes: int) -> None:
    """Go back to `start` while blocks remain. The arguments lie at sp + `arguments`."""
    emit(f"ldrd r8, r9, [sp, #{arguments + 4}]", f"add.w r8, r8, #{block_bytes}")
    emit("subs.w r9, r9, #1", f"strd r8, r9, [sp, #{arguments + 4}]", f"bne.w {start}")


# SHA-256: r0-r7 are a to h, and the two XORS take turns to hold a ^ b, the next round's b ^ c.
XORS, W, T, U, CONSTANTS = ("r8", "r9"), "r10", "r11", "r12", "lr"


def round_256(t: int) -> None:
    """Step 3, with the schedule's word in W."""
    a, b, _, d, e, f, g, h = (REGISTERS[(i - t) % 8] for i in range(8))
    ab, bc = XORS[t % 2], XORS[1 - t % 2]
    emit(f"ldr.w {T}, [{CONSTANTS}, #{4 * t}]", f"add.w {h}, {h}, {W}", f"add.w {h}, {h}, {T}")
    emit(f"eor.w {T}, {e}, {e}, ror #5", f"eor.w {T}, {T}, {e}, ror #19")
    emit(f"add.w {h}, {h}, {T}, ror #6")
    emit(f"eor.w {T}, {f}, {g}", f"and.w {T}, {T}, {e}", f"eor.w {T}, {T}, {g}")
    emit(f"add.w {h}, {h}, {T}", f"add.w {d}, {d}, {h}")
    emit(f"eor.w {T}, {a}, {a}, ror #11", f"eor.w {T}, {T}, {a}, ror #20")
    emit(f"add.w {h}, {h}, {T}, ror #2")
    emit(f"eor.w {ab}, {a}, {b}", f"and.w {bc}, {bc}, {ab}", f"eor.w {bc}, {bc}, {b}")
    emit(f"add.w {h}, {h}, {bc}")


def schedule_256(t: int) -> None:
    """Step 1, from round 16 on."""
    emit(f"vmov {W}, s{t}", f"vmov {T}, s{(t - 7) % 16}", f"add.w {W}, {W}, {T}")
    for back, first, second, shift in ((15, 7, 18, 3), (2, 17, 19, 10)):
        emit(f"vmov {T}, s{(t - back) % 16}", f"ror.w {U}, {T}, #{first}")
        emit(f"eor.w {U}, {U}, {T}, ror #{second}", f"eor.w {U}, {U}, {T}, lsr #{shift}")
        emit(f"add.w {W}, {W}, {U}")
    emit(f"vmov s{t}, {W}")


def sha256() -> None:
    emit("push.w {r0-r2, r4-r11, lr}", f"mov.w {U}, r0")
    emit(*(f"ldr.w r{i}, [{U}, #{4 * i}]" for i in range(8)))
    emit(*(f"rev.w r{i}, r{i}" for i in range(8)))
    label(".Lsha256_block")
    emit(f"ldr.w {U}, [sp, #4]", f"eor.w {XORS[1]}, r1, r2")
    load_address(CONSTANTS, "pqc_sha256_constants")
    for t in range(16):
        emit(f"ldr.w {W}, [{U}, #{4 * t}]", f"rev.w {W}, {W}", f"vmov s{t}, {W}")
        round_256(t)
    label(".Lsha256_sixteen")
    emit(f"add.w {CONSTANTS}, {CONSTANTS}, #64")
    for t in range(16):
        schedule_256(t)
        round_256(t)
    load_address(T, "pqc_sha256_constants + 4 * 48")
    emit(f"cmp.w {CONSTANTS}, {T}", "bne.w .Lsha256_sixteen", "ldr.w lr, [sp]")
    for start in (0, 4):
        emit(*(f"ldr.w r{8 + i}, [lr, #{4 * (start + i)}]" for i in range(4)))
        for i in range(start, start + 4):
            old = f"r{8 + i % 4}"
            emit(f"rev.w {old}, {old}", f"add.w r{i}, r{i}, {old}", f"rev.w {old}, r{i}")
            emit(f"str.w {old}, [lr, #{4 * i}]")
    next_block(".Lsha256_block", 0, 64)
    wipe_scratch_registers()
    emit("add sp, #12", "pop.w {r4-r11, pc}")


# SHA-512: the schedule's last 16 words lie at sp. E and the two AB are copies of e, a and b.
AB, E = (("r0", "r1"), ("r2", "r3")), ("r4", "r5")
SUM, X, Y = ("r6", "r7"), ("r8", "r9"), ("r10", "r11")
WORDS, WINDOW_BYTES = "r12", 128


def add(result: Pair, left: Pair, right: Pair) -> None:
    emit(f"adds.w {result[0]}, {left[0]}, {right[0]}", f"adc.w {result[1]}, {left[1]}, {right[1]}")


def bitwise(operation: str, result: Pair, left: Pair, right: Pair) -> None:
    emit(*(f"{operation}.w {result[i]}, {left[i]}, {right[i]}" for i in (0, 1)))


def add_sigma(word: Pair, rotations: tuple[int, ...], shift: int = 0) -> None:
    """Add to SUM the XOR of the word's rotations and its shift (section 4.1.3). Uses X."""
    for half in (0, 1):
        terms = []
        for count in rotations:
            source = (half + count // 32) % 2
            terms += [(word[source], "lsr", count % 32), (word[1 - source], "lsl", -count % 32)]
        if shift:
            terms += [(word[half], "lsr", shift), (word[1], "lsl", 32 - shift)][: 2 - half]
        (register, kind, count), *others = terms
        emit(f"{kind}.w {X[half]}, {register}, #{count}")
        emit(*(f"eor.w {X[half]}, {X[half]}, {r}, {k} #{n}" for r, k, n in others))
    add(SUM, SUM, X)


def fetch(pair: Pair, variable: int) -> None:
    emit(f"vmov {pair[0]}, {pair[1]}, d{variable}")


def keep(variable: int, pair: Pair) -> None:
    emit(f"vmov d{variable}, {pair[0]}, {pair[1]}")


def round_512(t: int) -> None:
    _, _, c, d, _, f, g, h = ((i - t) % 8 for i in range(8))
    a, b = AB[t % 2], AB[1 - t % 2]
    emit(*(f"ldr.w {X[i]}, [{CONSTANTS}, #{8 * t + 4 * i}]" for i in (0, 1)))
    fetch(SUM, h)
    emit(*(f"ldr.w {Y[i]}, [{WORDS}, #{8 * t + 4 * i}]" for i in (0, 1)))
    add(SUM, SUM, X)
    add(SUM, SUM, Y)
    add_sigma(E, (14, 18, 41))
    fetch(X, f)
    fetch(Y, g)
    for operation, operand in (("eor", Y), ("and", E), ("eor", Y)):
        bitwise(operation, X, X, operand)
    add(SUM, SUM, X)
    fetch(E, d)
    add(E, E, SUM)
    keep(d, E)
    add_sigma(a, (28, 34, 39))
    fetch(X, c)
    bitwise("eor", Y, a, b)
    for operation, operand in (("eor", b), ("and", Y), ("eor", b)):
        bitwise(operation, X, X, operand)
    add(b, SUM, X)
    keep(h, b)


def schedule_512() -> None:
    """Replace the 16 words by the next 16. Word t + 1 is loaded once, and then serves as word t."""
    emit(f"ldrd {AB[0][0]}, {AB[0][1]}, [sp]")
    for t in range(16):
        for pair, back in ((AB[1 - t % 2], 15), (SUM, 7), (Y, 2)):
            emit(*(f"ldr.w {pair[i]}, [sp, #{8 * ((t - back) % 16) + 4 * i}]" for i in (0, 1)))
        add(SUM, SUM, AB[t % 2])
        add_sigma(AB[1 - t % 2], (1, 8), 7)
        add_sigma(Y, (19, 61), 6)
        emit(*(f"str.w {SUM[i]}, [sp, #{8 * t + 4 * i}]" for i in (0, 1)))


def load_big_endian(pair: Pair, base: str, index: int) -> None:
    emit(*(f"ldr.w {pair[1 - i]}, [{base}, #{8 * index + 4 * i}]" for i in (0, 1)))
    emit(*(f"rev.w {half}, {half}" for half in pair))


def sha512() -> None:
    emit("push.w {r0-r2, r4-r11, lr}", f"sub.w sp, sp, #{WINDOW_BYTES}")
    for i in range(8):
        load_big_endian(X, "r0", i)
        keep(i, X)
    label(".Lsha512_block")
    emit(f"ldr.w r1, [sp, #{WINDOW_BYTES + 4}]")
    load_address(CONSTANTS, "pqc_sha512_constants")
    for t in range(16):
        load_big_endian(X, "r1", t)
        emit(*(f"str.w {X[i]}, [sp, #{8 * t + 4 * i}]" for i in (0, 1)))
    emit("b.w .Lsha512_sixteen")
    label(".Lsha512_schedule")
    schedule_512()
    label(".Lsha512_sixteen")
    emit(f"mov.w {WORDS}, sp")
    for pair, variable in ((AB[0], 0), (AB[1], 1), (E, 4)):
        fetch(pair, variable)
    label(".Lsha512_eight")
    for t in range(8):
        round_512(t)
    emit(f"add.w {CONSTANTS}, {CONSTANTS}, #64", f"cmp.w sp, {WORDS}")
    emit(f"add.w {WORDS}, {WORDS}, #64", "beq.w .Lsha512_eight")
    load_address(X[0], "pqc_sha512_constants + 8 * 80")
    emit(f"cmp.w {CONSTANTS}, {X[0]}", "bne.w .Lsha512_schedule")
    emit(f"ldr.w r0, [sp, #{WINDOW_BYTES}]")
    for i in range(8):
        load_big_endian(X, "r0", i)
        fetch(Y, i)
        add(X, X, Y)
        keep(i, X)
        for half in (0, 1):
            emit(f"rev.w {X[half]}, {X[half]}", f"str.w {X[half]}, [r0, #{8 * i + 4 - 4 * half}]")
    next_block(".Lsha512_block", WINDOW_BYTES, 128)
    wipe_scratch_registers()
    emit("vstm sp, {s0-s15}", "add sp, #64", "vstm sp, {s0-s15}", "add sp, #64 + 12")
    emit("pop.w {r4-r11, pc}")


if __name__ == "__main__":
    with function("pqc_sha256_blocks"):
        sha256()
    with function("pqc_sha512_blocks"):
        sha512()
