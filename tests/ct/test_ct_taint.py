"""The taint check names each planted leak by its line, and passes the harmless lines beside it."""

import re

import pytest

from support.families import (
    IMPLEMENTATIONS,
    cheapest_of_each_family,
    check,
    family_cases,
    plant,
    platform_of,
    pqcortex,
)
from support.planted_leaks import (
    ADDRESS,
    BRANCH,
    CONDITIONAL,
    DIVISION,
    SKIPPED_DELAY,
    SKIPPED_DIVISION,
    UNKNOWN,
    expected,
    findings,
)

IN_C = [
    ("static volatile unsigned char table[256]; static volatile unsigned seen;", None),
    ('if (sk[0] & 1) { hal_send_str(""); }', BRANCH),
    ("seen = table[sk[1]];", ADDRESS),
    ("seen = 1000u / (sk[2] + 1u);", DIVISION),
    ("crypto_declassify(sk + 3, 1); seen = table[sk[3]];", None),
    ("seen = table[sk[4]];", ADDRESS),
    ("static unsigned char big[1024]; volatile size_t size = sizeof big;", None),
    ("for (size_t i = 0; i < size; i++) { big[i] = sk[i % 2]; }", None),
    ("seen = table[big[500]];", ADDRESS),
    ("memset(big, 0, size); for (size_t i = 0; i < size; i++) { seen = table[big[i]]; }", None),
    ("static unsigned char scratch[512] __attribute__((aligned(16)));", None),
    ("extern void planted(const void *, void *); planted(sk + 8, scratch);", None),
]

# Before each line r2 is secret, r3 and the flags are public, and r1 points at public zeros.
# `use` indexes by a register.
THUMB_START = """.syntax unified; .thumb; .text; .global planted; .type planted, %function
.macro use r; and r12, \\r, #3; ldrb r12, [r1, r12]; .endm
.macro fresh; movs r3, #0; str r3, [r1]; str r3, [r1, #4]; ldr r2, [r0]; \
msr APSR_nzcvqg, r3; vmsr fpscr, r3; cmp r3, r3; .endm
planted:"""
THUMB = [
    ("cmp r2, #0; beq 1f; nop; 1:", BRANCH),
    ("cbz r2, 1f; nop; 1:", BRANCH),
    ("use r2", ADDRESS),
    ("use r3", None),
    ("eors r2, r2; use r2", None),
    ("adds r3, r2; adds r3, #1; use r3", ADDRESS),
    ("cmp r2, #0; ite eq; moveq r3, #1; movne r3, #2", None),
    ("cmp r2, #0; it eq; moveq r3, #1; use r3", ADDRESS),
    ("it ne; movne r2, #1; use r2", ADDRESS),
    ("ite eq; moveq r2, #1; movne r2, #2; use r2", None),
    ("ite ne; movne r2, #1; addeq r2, #2; use r2", ADDRESS),
    ("it ne; movne r2, #1; nop; it eq; moveq r2, #2; use r2", None),
    ("it ne; movne r2, #1; mov r3, r2; it eq; moveq r2, #2; use r3", ADDRESS),
    ("it ne; movne r2, #1; cmp r3, #1; it eq; moveq r2, #2; use r2", ADDRESS),
    ("it ne; movne r2, #1; it mi; movmi r2, #2; use r2", ADDRESS),
    ("it ne; movne r2, #1; b 1f; it eq; moveq r2, #2; 1: use r2", ADDRESS),
    ("it ne; movne r2, #1; bne 1f; cmp r1, #1; it eq; moveq r3, #1; mov r2, #2; 1: use r2", None),
    ("it ne; movne r2, #1; beq 1f; mov r2, #2; 1: use r2", ADDRESS),
    ("it ne; movne r2, #1; cmp r1, #1; bne 1f; mov r2, #2; 1: use r2", ADDRESS),
    ("it ne; movne r2, #1; cmp r1, #1; it ne; movne r3, r2; mov r2, #2; use r3", ADDRESS),
    ("cmp r2, #0; it eq; ldreq r3, [r1]", CONDITIONAL),
    ("cmp r2, #0; it eq; beq 1f; nop; 1:", BRANCH),
    ("cmp r2, #9; movs r3, #0; adc r3, r3, #0; use r3", ADDRESS),
    ("lsls r2, r2, #1; movs r3, #0; bcs 1f; nop; 1:", BRANCH),
    ("uadd8 r2, r2, r2; sel r3, r3, r3; use r3", ADDRESS),
    ("movt r2, #0; use r2", ADDRESS),
    ("umlal r2, r3, r1, r1; use r3", ADDRESS),
    ("vmov s0, s1, r3, r2; vmov r3, s1; use r3", ADDRESS),
    ("vmov s0, r3; vmov s1, r2; vstr d0, [r1]; ldr r3, [r1]; use r3", None),
    ("push {r2, r3}; pop {r3}; pop {r2}; use r3", ADDRESS),
    ("strd r3, r2, [r1]; ldm r1, {r2, r3}; use r2", None),
    ("strb r2, [r1, #1]; ldr r3, [r1]; uxtb r3, r3; use r3", None),
    ("strb r2, [r1, #1]; ldr r3, [r1]; lsrs r3, #8; use r3", ADDRESS),
    ("and r2, r2, #0; adr r3, 1f; orr r3, #1; add r3, r2; push {r3}; pop {pc}; 1:", BRANCH),
    ("udiv r3, r3, r2", DIVISION),
    ("bx lr", None),
]
THUMB_STATUS = [
    ("cmp r2, #0; it hi; udivhi r3, r1, r1", SKIPPED_DIVISION),
    ("cmp r2, #0; ite vs; movvs r2, #1; sdivvc r3, r1, r1", SKIPPED_DIVISION),
    ("vmov s0, r3; tst r2, #1; it mi; vsqrtmi.f32 s0, s0", SKIPPED_DIVISION),
    ("vmov s0, r3; lsrs r2, #1; it cs; vdivcs.f32 s0, s0, s0", SKIPPED_DIVISION),
    ("it eq; udiveq r3, r1, r1", None),
    ("cmp r2, #0; it eq; vfmaeq.f32 s0, s0, s0", SKIPPED_DELAY),
    ("cmp r2, #0; it eq; vmoveq r2, r3, s0, s1", SKIPPED_DELAY),
    ("cmp r2, #0; it eq; dsbeq", SKIPPED_DELAY),
    ("cmp r2, #0; it eq; cmpeq r3, r3; bvs 1f; nop; 1:", BRANCH),
    ("cmp r2, #0; lsls r3, #1; bvs 1f; nop; 1:", BRANCH),
    ("cmp r2, #0; lsls r3, #1; bhi 1f; nop; 1:", None),
    ("cmp r2, #0; lsls r3, r3; bcs 1f; nop; 1:", BRANCH),
    ("cmp r2, #0; muls r3, r3; bcs 1f; nop; 1:", BRANCH),
    ("tst r3, r2, lsr #1; movs r3, #0; rrx r3, r3; use r3", ADDRESS),
    ("cmp r2, #0; sbc r3, r3, r3; use r3", ADDRESS),
    ("cmp r2, #0; mrs r3, APSR; use r3", ADDRESS),
    ("ssat r2, #8, r2; cmp r3, r3; mrs r3, APSR; use r3", ADDRESS),
    ("qadd r2, r2, r2; qadd r3, r3, r3; mrs r3, xPSR; use r3", ADDRESS),
    ("smlad r2, r2, r2, r2; mrs r3, APSR; use r3", ADDRESS),
    ("smlabb r2, r2, r2, r2; msr APSR_g, r3; mrs r3, APSR; use r3", ADDRESS),
    ("usat r2, #8, r2; msr APSR_nzcvq, r3; mrs r3, APSR; use r3", None),
    ("qadd16 r2, r2, r2; mrs r3, APSR; use r3", None),
    ("usub8 r2, r2, r3; msr APSR_nzcvq, r3; mrs r3, APSR; use r3", ADDRESS),
    ("msr APSR_nzcvq, r2; bmi 1f; nop; 1:", BRANCH),
    ("msr APSR_g, r2; bmi 1f; nop; 1:", None),
    ("msr APSR_g, r2; sel r3, r3, r3; use r3", ADDRESS),
    ("vmov s0, r2; vcmp.f32 s0, #0; vmrs APSR_nzcv, fpscr; beq 1f; nop; 1:", BRANCH),
    ("vmov s0, r2; vcmp.f32 s0, #0; beq 1f; nop; 1:", None),
    ("vmov s0, r2; vmul.f32 s0, s0, s0; vmrs r3, fpscr; use r3", ADDRESS),
    ("vmov s0, r2; vmul.f32 s0, s0, s0; vmrs APSR_nzcv, fpscr; beq 1f; nop; 1:", None),
    ("vmsr fpscr, r2; vmov s0, r3; vadd.f32 s0, s0, s0; vmov r3, s0; use r3", ADDRESS),
    ("and r2, #0; msr BASEPRI, r2; mrs r3, BASEPRI; use r3", ADDRESS),
    ("ldrex r3, [r1]", UNKNOWN),
    ("strex r3, r2, [r1]", UNKNOWN),
    ("bx lr", None),
]

AARCH64_START = """.text; .global planted; .type planted, %function
.macro use r; and x9, \\r, #3; ldrb w9, [x1, x9]; .endm
.macro fresh; mov x3, #0; stp x3, x3, [x1]; stp x3, x3, [x1, #16]; ldr x2, [x0]; \
msr fpsr, x3; msr fpcr, x3; cmp x3, x3; .endm
planted:"""
AARCH64 = [
    ("cmp x2, #0; b.eq 1f; nop; 1:", BRANCH),
    ("tbz x2, #3, 1f; nop; 1:", BRANCH),
    ("use x2", ADDRESS),
    ("use x3", None),
    ("eor x2, x2, x2; use x2", None),
    ("cmp x2, #0; csel x3, x3, x1, eq", None),
    ("cmp x2, #0; cset x3, eq; use x3", ADDRESS),
    ("cmp x2, #0; ccmp x3, #0, #0, eq; b.eq 1f; nop; 1:", BRANCH),
    ("cmp x2, #9; adc x3, x3, x3; use x3", ADDRESS),
    ("movk x2, #0, lsl #16; use x2", ADDRESS),
    ("stp x3, x2, [x1]; ldp x2, x3, [x1]; use x3", ADDRESS),
    ("stp x3, x2, [x1]; ldp x2, x3, [x1]; use x2", None),
    ("strb w2, [x1]; ldrsb x3, [x1]; str x3, [x1]; ldrb w3, [x1, #7]; use x3", ADDRESS),
    ("movi v0.2d, #0; mov v0.d[1], x2; fmov x3, d0; use x3", None),
    ("movi v0.2d, #0; mov v0.d[1], x2; str q0, [x1]; ldr x3, [x1, #8]; use x3", ADDRESS),
    ("strh w2, [x1, #2]; ld2 {v0.8h, v1.8h}, [x1]; umov w3, v1.h[0]; use x3", ADDRESS),
    ("strh w2, [x1, #2]; ld2 {v0.8h, v1.8h}, [x1]; umov w3, v0.h[1]; use x3", None),
    ("str x2, [x1, #24]; ld1 {v0.8h, v1.8h}, [x1]; mov x3, v1.d[1]; use x3", ADDRESS),
    ("ld1r {v0.8h}, [x0]; umov w3, v0.h[7]; use x3", ADDRESS),
    ("fmov d0, x2; movi v1.2d, #0; smlal v0.4s, v1.4h, v1.4h; fmov x3, d0; use x3", ADDRESS),
    ("fmov d0, x2; movi v1.2d, #0; xtn2 v0.8h, v1.4s; fmov x3, d0; use x3", ADDRESS),
    ("fmov d0, x2; tbl v1.16b, {v1.16b}, v0.16b", None),
    ("udiv x3, x3, x2", DIVISION),
    ("cmp x3, x3; ccmn x2, #0, #0, eq; b.vs 1f; nop; 1:", BRANCH),
    ("cmp x2, #0; ngc x3, xzr; use x3", ADDRESS),
    ("cmp x2, #0; tst x3, x3; b.cs 1f; nop; 1:", None),
    ("cmp x2, #0; mrs x3, nzcv; use x3", ADDRESS),
    ("msr nzcv, x2; b.mi 1f; nop; 1:", BRANCH),
    ("fmov d0, x2; fccmp d0, d0, #0, eq; b.vs 1f; nop; 1:", BRANCH),
    ("fmov d0, x2; sqadd v0.4h, v0.4h, v0.4h; mrs x3, fpsr; use x3", ADDRESS),
    ("fmov d0, x2; uqxtn v0.8b, v0.8h; mrs x3, fpsr; use x3", ADDRESS),
    ("fmov d0, x2; add v0.4h, v0.4h, v0.4h; mrs x3, fpsr; use x3", None),
    ("scvtf s0, x2; mrs x3, fpsr; use x3", ADDRESS),
    ("and x2, x2, #0xc00000; msr fpcr, x2; scvtf d0, x3; fmov x3, d0; use x3", ADDRESS),
    ("msr tpidrro_el0, x2; mrs x3, tpidrro_el0; use x3", ADDRESS),
    ("pmull v0.8h, v1.8b, v2.8b", None),
    (".arch armv8-a+crypto; aese v0.16b, v1.16b", UNKNOWN),
    ("pmull v0.1q, v1.1d, v2.1d", UNKNOWN),
    ("sha256h q0, q1, v2.4s", UNKNOWN),
    ("ldxr x3, [x1]", UNKNOWN),
    ("stxr w3, x2, [x1]", UNKNOWN),
    ("ret", None),
]

# Each instruction, with the operands that it reads. Its result is in register 0.
CRYPTO = {
    "aese v0.16b, v1.16b": (0, 1),
    "aesd v0.16b, v1.16b": (0, 1),
    "aesmc v0.16b, v1.16b": (1,),
    "aesimc v0.16b, v1.16b": (1,),
    "pmull v0.1q, v1.1d, v2.1d": (1, 2),
    "pmull2 v0.1q, v1.2d, v2.2d": (1, 2),
    "sha256h q0, q1, v2.4s": (0, 1, 2),
    "sha256h2 q0, q1, v2.4s": (0, 1, 2),
    "sha256su0 v0.4s, v1.4s": (0, 1),
    "sha256su1 v0.4s, v1.4s, v2.4s": (0, 1, 2),
}
SHA1 = {
    "sha1c q0, s1, v2.4s": (0, 1, 2),
    "sha1p q0, s1, v2.4s": (0, 1, 2),
    "sha1m q0, s1, v2.4s": (0, 1, 2),
    "sha1h s0, s1": (1,),
    "sha1su0 v0.4s, v1.4s, v2.4s": (0, 1, 2),
    "sha1su1 v0.4s, v1.4s": (0, 1),
}
SHA3 = {
    "eor3 v0.16b, v1.16b, v2.16b, v3.16b": (1, 2, 3),
    "bcax v0.16b, v1.16b, v2.16b, v3.16b": (1, 2, 3),
    "rax1 v0.2d, v1.2d, v2.2d": (1, 2),
    "xar v0.2d, v1.2d, v2.2d, #8": (1, 2),
    "sha512h q0, q1, v2.2d": (0, 1, 2),
    "sha512h2 q0, q1, v2.2d": (0, 1, 2),
    "sha512su0 v0.2d, v1.2d": (0, 1),
    "sha512su1 v0.2d, v1.2d, v2.2d": (0, 1, 2),
}
CLEAR = "; ".join(f"movi v{n}.2d, #0" for n in range(4))
ONE_SECRET_BYTE = f"{CLEAR}; mov v1.b[1], w2"
MOVED_BYTES = [
    (f"{ONE_SECRET_BYTE}; {instruction}; umov w3, v0.b[{byte}]; use x3", kind)
    for instruction, byte, kind in [
        ("aese v0.16b, v1.16b", 13, ADDRESS),
        ("aesmc v0.16b, v1.16b", 0, ADDRESS),
        ("pmull v0.1q, v1.1d, v2.1d", 8, ADDRESS),
        ("rax1 v0.2d, v2.2d, v1.2d", 2, ADDRESS),
        ("xar v0.2d, v1.2d, v2.2d, #8", 0, ADDRESS),
        ("eor3 v0.16b, v1.16b, v2.16b, v3.16b", 0, None),
        ("bcax v0.16b, v1.16b, v2.16b, v3.16b", 0, None),
    ]
]


def through_each_operand(instructions):
    """A secret in each of four registers reaches the result only if the instruction reads it."""
    return [
        (f"{CLEAR}; dup v{n}.2d, x2; {text}; fmov x3, d0; use x3", ADDRESS if n in read else None)
        for text, read in instructions.items()
        for n in range(4)
    ]


ON_A76 = [*through_each_operand(CRYPTO), ("ret", None)]
WITH_SHA1 = [*through_each_operand(SHA1), ("ret", None)]
ON_MAX = [*through_each_operand(SHA3), *MOVED_BYTES, ("ret", None)]

CORES = {"mps2-an386": ("toy/m4", THUMB_START), "virt-a72": ("toy/neon", AARCH64_START)}
EXTENSIONS = {
    "virt-a76": ("toy/neoncrypto", AARCH64_START),
    "virt-max": ("toy/neonsha3", AARCH64_START),
}
COMPILERS = ["gcc", pytest.param("clang", marks=pytest.mark.full)]


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("platform", "cases"),
    [
        ("mps2-an386", THUMB),
        ("mps2-an386", THUMB_STATUS),
        ("virt-a72", AARCH64),
        pytest.param("virt-a76", ON_A76, marks=pytest.mark.full),
        pytest.param("virt-a76", WITH_SHA1, marks=pytest.mark.full),
        pytest.param("virt-max", ON_MAX, marks=pytest.mark.full),
    ],
    ids=["thumb", "thumb-status", "aarch64", "neoncrypto", "sha1", "neonsha3"],
)
def test_exactly_the_planted_leaks_are_named(toys, platform, cases, compiler):
    label, start = (CORES | EXTENSIONS)[platform]
    call = '#include "leaks.h"\n#define AFTER_SIGNING leak(sk)\n'
    folder = toys.add(label, call)
    opening = '#include "crypto_declassify.h"\nstatic void leak(const unsigned char *sk) {'
    (folder / "leaks.h").write_text("\n".join([opening, *(c for c, _ in IN_C), "(void)seen; }\n"]))
    (folder / "leaks.S").write_text("\n".join([start, *(f"fresh; {c}" for c, _ in cases), ""]))

    output = toys.run("ct", "--check", "taint", "-p", platform, "--compiler", compiler, label)

    planted = expected("leaks.h", "leak", IN_C, 3) | expected("leaks.S", "planted", cases, 5)
    assert findings(output) == planted, output.stdout + output.stderr
    assert output.returncode == 1


@pytest.mark.full
@pytest.mark.parametrize(
    ("platform", "instructions"), [("virt-a76", CRYPTO | SHA1), ("virt-max", CRYPTO | SHA3)]
)
def test_the_instructions_check_sees_a_division_after_each_one(toys, platform, instructions):
    """The emulator's log must not stop at an instruction that its disassembler lacks."""
    label, start = EXTENSIONS[platform]
    folder = toys.add(label, "void planted(void);\n#define AFTER_SIGNING planted()\n")
    cases = [
        case for text in instructions for case in ((text, None), ("udiv x3, x3, x2", "division"))
    ]
    (folder / "leaks.S").write_text("\n".join([start, *(c for c, _ in cases), "ret", ""]))

    output = toys.run("ct", "--check", "instructions", "-p", platform, label)

    assert findings(output) == expected("leaks.S", "planted", cases, 5), output.stdout


@pytest.mark.full
@pytest.mark.parametrize(
    ("label", "beyond"), [("toy/neon", CRYPTO | SHA3), ("toy/neoncrypto", SHA3)]
)
def test_an_extension_that_the_code_did_not_ask_for_is_a_finding(toys, label, beyond):
    folder = toys.add(label, "void planted(void);\n#define AFTER_SIGNING planted()\n")
    cases = [(".arch armv8.2-a+crypto+sha3", None), *((text, UNKNOWN) for text in beyond)]
    (folder / "leaks.S").write_text("\n".join([AARCH64_START, *(c for c, _ in cases), "ret", ""]))

    output = toys.run("ct", "--check", "taint", "-p", "virt-max", label)

    assert findings(output) == expected("leaks.S", "planted", cases, 5), output.stdout


@pytest.mark.full
@pytest.mark.parametrize("platform", CORES)
def test_a_branch_in_decapsulation_is_named(toys, platform):
    folder = toys.add_kem("kem/leaky")
    toys.add_kem("kem/good")
    source = (folder / "toy.c").read_text()
    opening = re.search(r"int crypto_kem_dec\(.*?\{", source, re.S)
    branch = ' if (sk[0] & 1) { __asm__ volatile("nop"); }'
    (folder / "toy.c").write_text(source.replace(opening[0], opening[0] + branch))
    line = source[: opening.end()].count("\n") + 1

    output = toys.run("ct", "--check", "taint", "-p", platform, "kem")

    assert re.search(rf"secret branch in crypto_kem_dec at \S*leaky/toy.c:{line}\b", output.stdout)
    assert "kem - good SUCCESSFUL" in output.stdout


@pytest.mark.full
def test_crafted_secrets_reach_a_leak_that_random_keys_miss(tmp_path):
    ending = "        step(&e, k);\n    }\n"
    leak = 'if (!has_full_rank(&e) && a->e[0][0] == 1) { __asm__ volatile("nop"); }\n'
    plant(tmp_path, "meds13220", "opt/eliminate.c", ending, ending + leak)
    family = tmp_path / "crypto_sign" / "meds"
    line = (family / "opt/eliminate.c").read_text().splitlines().index(leak.strip()) + 1
    options = ["--scheme-dir", tmp_path, "--build-dir", tmp_path / "build", "--check", "taint"]

    crafted = pqcortex("ct", *options, "meds13220/m4fspeed").stdout
    rules = family / "family.mk"
    rules.write_text(rules.read_text().replace("tests/ct_kernels.c", ""))
    random = pqcortex("ct", *options, "meds13220/m4fspeed")

    assert re.search(rf"secret branch in \w*is_invertible at \S*eliminate.c:{line}\b", crafted)
    assert random.returncode == 0, random.stdout


# UOV's odd shapes, its GF(16) and short keys, and SLH-DSA's other hash.
OTHER_CODE = ("ov3-Ip", "ov-Is-pkc-skc", "slh-dsa-shake-128f")


def tuned_implementations():
    names = sorted({each.name for each in IMPLEMENTATIONS if "host" not in each.cores})
    cheapest = [each for name in names for each in cheapest_of_each_family(name)]
    return [(platform_of(each), each.label) for each in cheapest]


@pytest.mark.full
@pytest.mark.parametrize(("platform", "label"), tuned_implementations())
def test_our_tuned_code_has_no_finding_over_the_matrix(platform, label):
    output = pqcortex("ct", "--matrix", "-p", platform, "--check", "taint", label)
    assert "6 passed, 0 failed, 0 skipped" in output.stdout, output.stdout + output.stderr


@pytest.mark.parametrize(
    ("platform", "label"),
    family_cases("", lambda each: each.scheme in OTHER_CODE and "host" not in each.cores),
)
def test_code_that_the_cheapest_sets_leave_out_has_no_finding(platform, label):
    check("ct", "-p", platform, "--check", "taint", label)
