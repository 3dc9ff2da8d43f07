"""The counting plugin, in the real emulators, on sequences whose length can be counted by eye.

Each program's `main` falls into the exit code. Labels are functions unless they are numbers.
"""

import re
import subprocess
from dataclasses import dataclass

import pytest

from mupq.errors import Failure
from mupq.plugin import Counter, Region


@dataclass(frozen=True)
class Core:
    compiler: str
    emulator: str
    start: str
    exit: str
    words: dict  # spellings for the programs that both cores run


THUMB = Core(
    compiler="arm-none-eabi-gcc -mcpu=cortex-m4 -Wl,-Ttext=0",
    emulator="qemu-system-arm -M mps2-an386",
    start=".syntax unified; .thumb; .word 0x20100000, _start; .thumb_func; _start:",
    exit="movs r0, #0x18; movw r1, #0x26; movt r1, #2; bkpt 0xab; b .",
    words={
        "ENTER": "push {r4, lr}",
        "LEAVE": "pop {r4, lr}",
        "RETURN": "bx lr",
        "N": "r5",
        "SET_DEVICE": "movw r6, #0x4004; movt r6, #0x4000",
        "READ_DEVICE": "ldr r7, [r6]",
    },
)
AARCH64 = Core(
    compiler="aarch64-linux-gnu-gcc -static -Wl,-Ttext=0x40200000,--build-id=none,-n",
    emulator="qemu-system-aarch64 -M virt -cpu cortex-a72",
    start="_start: mov x0, #0x41000000; mov sp, x0",
    exit="mov x0, #0x18; adr x1, 9f; hlt 0xf000; .balign 8; 9: .quad 0x20026, 0",
    words={
        "ENTER": "str x30, [sp, #-16]!",
        "LEAVE": "ldr x30, [sp], #16",
        "RETURN": "ret",
        "N": "x5",
        "SET_DEVICE": "mov x6, #0x09000000",
        "READ_DEVICE": "ldr w7, [x6, #0x18]",
    },
)
both_cores = pytest.mark.parametrize("core", [THUMB, AARCH64], ids=["thumb", "aarch64"])


@pytest.fixture(scope="session")
def plugin_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache, with=odd $characters")


@pytest.fixture
def count(tmp_path, plugin_cache):
    def assemble_and_count(core, main, code, functions=("f",)):
        text = "\n".join([".global _start", core.start, main, core.exit, ".balign 4", code, ""])
        text = re.sub(r"\b[A-Z_]+\b", lambda word: core.words[word[0]], text)
        source, elf = tmp_path / "program.s", tmp_path / "program.elf"
        source.write_text(text)
        subprocess.run([*core.compiler.split(), "-nostdlib", source, "-o", elf], check=True)
        emulator = core.emulator.split()
        counter = Counter(elf, functions, emulator[0], tmp_path / "a,b c", plugin_cache)
        options = ["-display", "none", "-nic", "none", "-semihosting", "-kernel", elf]
        subprocess.run([*emulator, *options, *counter.qemu_arguments()], check=True, timeout=60)
        return counter.read()

    return assemble_and_count


def lengths(regions):
    return [region.instructions for region in regions]


@both_cores
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        pytest.param("f: RETURN", 1, id="empty"),
        pytest.param("f: mov N, #1000; 1: subs N, N, #1; bne 1b; RETURN", 2002, id="loop"),
        pytest.param("f: subs N, N, #1; bne f; RETURN", 7, id="loop-to-entry"),
        pytest.param("f: .rept 5000; nop; .endr; RETURN", 5001, id="many-blocks"),
        pytest.param("f: ENTER; bl g; bl g; LEAVE; RETURN; g: nop; RETURN", 9, id="calls"),
        pytest.param("h: nop; RETURN; g: b h; f: nop; b g", 5, id="tail-calls"),
        pytest.param(
            "f: ENTER; subs N, N, #1; beq 1f; bl f; 1: LEAVE; RETURN", 6 + 6 + 5, id="recursion"
        ),
        pytest.param(
            "f: ENTER; subs N, N, #1; beq 1f; bl g; 1: LEAVE; RETURN; g: b f",
            7 + 7 + 5,
            id="recursion-through-tail-call",
        ),
        pytest.param("f: ENTER; bl g; nop; g: LEAVE; RETURN", 4, id="callee-returns-for-it"),
    ],
)
def test_length(count, core, code, expected):
    assert lengths(count(core, "mov N, #3; bl f; mov N, #3; bl f", code)) == [expected] * 2


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("f: push {lr}; pop {pc}", 2),
        ("f: push {r8, lr}; pop {r8, pc}", 2),
        ("f: push {r4, lr}; add sp, #8; ldmdb sp, {r4, pc}", 3),
        ("f: push {lr}; ldr pc, [sp], #4", 2),
        ("f: push {lr}; ldr.w pc, [sp]", 2),
        ("f: mov pc, lr", 1),
        ("f: mov r3, lr; bx r3", 2),
        ("f: cmp r0, r0; it eq; bxeq lr; nop", 3),
        ("f: cmp r0, r0; it ne; bxne lr; nop; bx lr", 5),
        ("f: cmp r0, r0; it ne; blne f; bx lr", 4),
        ("f: cmp r0, r0; itte ne; addne r0, #1; addne r0, #1; addeq r0, #1; bx lr", 6),
        ("f: ldr r3, =g + 1; bx r3; g: nop; bx lr", 4),
        ("f: tbb [pc, r1]; .byte 1, 1; bx lr", 2),
        # Wide instructions, and calls, across QEMU's page boundaries.
        (".balign 1024; f: nop; .rept 600; nop.w; .endr; bx lr", 602),
        (".balign 1024; f: push {lr}; .rept 510; nop; .endr; bl g; pop {pc}; g: bx lr", 514),
    ],
)
def test_thumb_returns(count, code, expected):
    main = "movs r1, #0; bl f; movs r1, #0; movw r3, #:lower16:f + 1; blx r3"
    assert lengths(count(THUMB, main, code)) == [expected] * 2


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("f: mov x9, x30; ret x9", 2),
        ("f: br x30", 1),
        ("f: adr x16, g; br x16; g: nop; ret", 4),
    ],
)
def test_aarch64_returns(count, code, expected):
    main = "mov x1, #0; bl f; mov x1, #0; adr x3, f; blr x3"
    assert lengths(count(AARCH64, main, code)) == [expected] * 2


@pytest.mark.parametrize(
    ("core", "jump", "length"),
    [
        (THUMB, "adr r2, 3f; movs r3, #0; ldr pc, [r2, r3, lsl #2]; .balign 4; 3: .word 1b + 1", 3),
        (AARCH64, "adr x2, 1b; br x2", 2),
    ],
    ids=["thumb", "aarch64"],
)
def test_jump_table_that_leads_to_a_pending_return_address(count, core, jump, length):
    code = f"f: b g; g: ENTER; subs N, N, #1; beq 2f; bl f; 1: LEAVE; RETURN; 2: {jump}"
    assert lengths(count(core, "mov N, #2; bl g", code)) == [4 + length + 2]


def test_skipped_call_leaves_no_frame(count):
    assert lengths(count(THUMB, "bl g", "f: bx lr; g: cmp r0, r0; it ne; blne g; b f")) == [1]


@both_cores
def test_regions_come_in_order_of_return(count, core):
    code = "f: ENTER; bl g; LEAVE; b h; g: RETURN; h: nop; RETURN; unused: RETURN"
    regions = count(core, "bl f; bl g", code, ["f", "g", "h", "unused", "f"])
    found = [(region.function, region.instructions) for region in regions]
    assert found == [("g", 1), ("h", 2), ("f", 7), ("g", 1)]


@both_cores
def test_function_entered_by_falling_into_it(count, core):
    assert lengths(count(core, "bl g", "g: nop; nop; f: nop; RETURN")) == [2]


@both_cores
def test_hashing_is_the_outermost_call_within_the_region(count, core):
    code = """
        f: ENTER; bl shake256; bl other; bl KeccakF1600_StatePermute; LEAVE; b sha3_256
        shake256: ENTER; bl KeccakF1600_StatePermute; bl other; LEAVE; RETURN
        KeccakF1600_StatePermute: nop; nop; RETURN
        sha3_256: b KeccakF1600_StatePermute
        other: RETURN
    """
    shake, permute, sha3 = 5 + 3 + 1, 3, 1 + 3
    hashing = shake + permute + sha3
    regions = count(core, "bl shake256; bl f; bl shake256; bl f", code)
    assert regions == [Region("f", 6 + 1 + hashing, hashing)] * 2


@both_cores
def test_device_accesses_outside_a_region_change_nothing(count, core):
    main = "SET_DEVICE; READ_DEVICE; nop; bl f; READ_DEVICE; nop; bl g"
    code = "f: nop; RETURN; h: RETURN; g: ENTER; READ_DEVICE; nop; bl h; LEAVE; b f"
    assert lengths(count(core, main, code)) == [2, 2]


@both_cores
@pytest.mark.parametrize(
    ("main", "code"),
    [
        pytest.param("bl f; nop; out:", "f: b out", id="exits"),
        pytest.param("bl g", "g: ENTER; bl f; nop; f: LEAVE; RETURN", id="skips-its-caller"),
    ],
)
def test_function_that_does_not_return_has_no_count(count, core, main, code):
    with pytest.raises(Failure, match="f was not seen to return"):
        count(core, main, code)


@both_cores
def test_calls_that_never_return_fill_the_shadow_stack(count, core):
    main = "bl f; mov N, #0x200000; 1: bl 2f; nop; 2: subs N, N, #1; bne 1b"
    with pytest.raises(Failure, match="nest too deeply"):
        count(core, main, "f: RETURN")
