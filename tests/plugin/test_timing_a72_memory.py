"""The Cortex-A72 estimate's caches, TLBs, load and store unit and branch predictor.

Each case is planted in the real emulator, and all share one run.
"""

import pytest

from support.programs import AARCH64, assemble, count_in

# With the MMU off, QEMU 10 faults on an unaligned access. This maps the GiB of RAM to itself.
MMU_ON = (
    "ldr x0, =0x41800000; ldr x1, =0x40000701; str x1, [x0, #8]; msr ttbr0_el1, x0;"
    " mov x0, #0xff; msr mair_el1, x0; ldr x0, =0x800019; msr tcr_el1, x0; isb;"
    " mrs x0, sctlr_el1; orr x0, x0, #1; msr sctlr_el1, x0"
)
SETUP = f"{MMU_ON}; mov x0, #0x300000; msr cpacr_el1, x0; isb; mov x20, #0x42000000; mov x23, #1"
LINE, PAGE, KIB = 64, 4096, 1024
L1, L2, DRAM = 4, 21, 200  # the latency of a load
L2_GAP, DRAM_GAP = 8, 19
L2_TLB, PAGE_WALK = 7, 21
MISPREDICTION = 15


def chase(count, stride, step=3):
    """Loads that each wait for the last, round `count` places, in steps of `step` places."""
    return (
        f"ldr x3, ={count}; ldr x4, ={stride}; mov x0, #0; mov x1, #0",
        f"add x1, x1, #{step}; subs x2, x1, x3; csel x1, x1, x2, lo; madd x2, x1, x4, x20;"
        " ldr x0, [x2, x0]",
        count * (1 + 200 // count),
    )


def repeated(text):
    return "", f".rept 12; {text}; .endr", 200


def code_of(size):
    """Jumps that visit every line of `size` bytes once, three lines apart."""
    lines = size // LINE
    jumps = "; ".join(
        f".balign {LINE}; b . + {LINE * (3 if i + 3 < lines else 3 - lines)}"
        if i != lines - 3
        else f".balign {LINE}; b 3f"
        for i in range(lines)
    )
    return "", f"b 2f; .balign {LINE}; 2: {jumps}; 3:", 4


def branch_on(bit):
    """A branch that waits for nothing. x23 runs through a xorshift generator's states."""
    shuffle = "eor x23, x23, x23, lsl #13; eor x23, x23, x23, lsr #7; eor x23, x23, x23, lsl #17"
    return "", f"{shuffle}; {bit}; tbz x0, #0, 2f; nop; 2:", 100_000


# What comes before a loop, its body, and its turns; and the cycles of a turn.
CASES = {
    "within L1": (chase(256, LINE), L1),
    "beyond L1": (chase(1024, LINE), L2),
    # 3 loads in 64 enter a new page.
    "beyond L2": (chase(32 * KIB, LINE), DRAM + L2_TLB * 3 / 64),
    "two lines of a set": (chase(2, 16 * KIB, 1), L1),
    "three lines of a set": (chase(3, 16 * KIB, 1), L2),
    "stream from L2": (chase(1024, LINE, 1), L2_GAP),
    "stream from DRAM": (chase(32 * KIB, LINE, 1), DRAM_GAP),
    "within the L1 TLB": (chase(32, PAGE + LINE), L1),
    "beyond the L1 TLB": (chase(64, PAGE + LINE), L1 + L2_TLB),
    "beyond the L2 TLB": (chase(2048, PAGE + LINE), L2 + L2_TLB + PAGE_WALK),
    "stores to DRAM": (("mov x1, x20", "str xzr, [x1], #64", 32 * KIB), DRAM_GAP),
    "code within L1": (code_of(32 * KIB), 2 * 512),
    "code beyond L1": (code_of(64 * KIB), (1 + L2 - L1) * 1024),
    "unaligned vector load": (repeated("ldur q0, [x20, #2]"), 24),
    "unaligned integer load": (repeated("ldur x0, [x20, #2]"), 12),
    "load across lines": (repeated("ldur x0, [x20, #60]"), 24),
    "second register across lines": (repeated("ldp q0, q1, [x20, #48]"), 24),
    "store across 16 bytes": (repeated("stur x0, [x20, #12]"), 24),
    "forwarded": (repeated("str x0, [x20]; ldr x0, [x20]"), 12 * 7),
    "not forwarded": (repeated("strb w0, [x20]; ldr x0, [x20]"), 12 * 13),
    "store elsewhere": (repeated("str x0, [x20, #8]; ldr x0, [x20]"), 12),
    "index scaled by 2": (repeated("ldrh w0, [x20, x0, lsl #1]"), 12 * 5),
    "index scaled by 4": (repeated("ldr w0, [x20, x0, lsl #2]"), 12 * 4),
}
BRANCHES = {
    "alternating": branch_on("mov x0, x22"),
    "random": branch_on("mov x0, x23"),
}
LOOPS = {name: loop for name, (loop, _) in CASES.items()} | BRANCHES


@pytest.fixture(scope="module")
def turn(tmp_path_factory):
    """The cycles of a turn of each loop, from the difference between two lengths."""
    code = "\n".join(
        f".balign {LINE}; f{i}: mov x0, #0; {before}; b 1f; .ltorg; .balign {LINE};"
        f" 1: {body}; subs x22, x22, #1; b.ne 1b; ret"
        for i, (before, body, _) in enumerate(LOOPS.values())
    )
    calls = "; ".join(
        f"ldr x22, ={times * turns}; bl f{i}"
        for i, (_, _, turns) in enumerate(LOOPS.values())
        for times in (2, 4)
    )
    elf = assemble(tmp_path_factory.mktemp("a72"), AARCH64, f"{SETUP}; {calls}", code)
    found = count_in(elf, AARCH64, [f"f{i}" for i in range(len(LOOPS))])
    return {
        name: (longer.cycles - shorter.cycles) / (2 * turns)
        for (name, (_, _, turns)), shorter, longer in zip(
            LOOPS.items(), found[::2], found[1::2], strict=True
        )
    }


@pytest.mark.parametrize("name", CASES)
def test_cycles_of_a_turn(turn, name):
    assert turn[name] == pytest.approx(CASES[name][1], rel=0.03)


def test_only_an_unpredictable_branch_costs_mispredictions(turn):
    generator = 6
    assert turn["alternating"] == pytest.approx(generator, rel=0.03)
    # Half are mispredicted. The next turn then starts late, and cannot hide the loop's own taken
    # branch (2 cycles), its first issue (1) and the move (1).
    assert turn["random"] == pytest.approx(generator + (MISPREDICTION + 4) / 2, rel=0.03)
