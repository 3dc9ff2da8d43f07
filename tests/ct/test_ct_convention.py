"""`pqcortex ct --check convention`, on our assembly and on planted faults."""

import pytest

from support.families import cases_elsewhere, check, plant, platform_of, pqcortex
from support.firmware import EMULATED, EXTENDED, NO_FPU
from support.smallest_sets import PARKING, smallest_sets
from support.toys import after_signing, verdict

full = pytest.mark.full


@pytest.mark.parametrize(
    ("platform", "instructions", "registers"),
    [
        ("mps2-an386", "vmov s16, r0", "s16"),
        pytest.param("virt-a72", "fmov d8, xzr; mov x28, #0", "x28, d8", marks=full),
        pytest.param("mps2-an386", "vmov d15, r0, r0; mov r11, #0", "r11, s30, s31", marks=full),
        pytest.param("virt-a72", "movi v15.2d, #0", "d15", marks=full),
    ],
)
def test_a_dropped_in_scheme_that_clobbers_registers(toys, platform, instructions, registers):
    toys.add("toy/clobbers", after_signing(f'__asm__ volatile("{instructions}");'))
    output = toys.run("ct", "-p", platform, "--check", "convention", "toy/clobbers")
    _, finding = verdict(output, "toy/clobbers").splitlines()
    assert "register not preserved in crypto_sign at " in finding
    assert "toy.c:" in finding and finding.endswith(f": {registers}")
    assert output.returncode == 1


@full
@pytest.mark.parametrize("platform", EMULATED)
def test_a_kem(toys, platform):
    clobber = "vmov s20, r0" if platform == "mps2-an386" else "fmov d10, xzr"
    toys.add_kem("kem/sound")
    toys.add_kem("kem/clobbers", f'#define AFTER_ENCAPS __asm__ volatile("{clobber}")\n')
    output = toys.run("ct", "-p", platform, "--check", "convention", "kem")
    assert "SUCCESSFUL" in verdict(output, "kem/sound")
    assert "register not preserved in crypto_kem_enc" in verdict(output, "kem/clobbers")


@full
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("pop", "vmov s16, r0\n    pop", ("register not preserved in meds13220_dots at ", ": s16")),
        (
            "pop",
            "pop.w {r4-r11, lr}\n    movs r7, #0\n    bx lr\n    pop",
            ("register not preserved in meds13220_dots at ", ": r7"),
        ),
        (
            "pop",
            "pop.w {r4-r11, lr}\n    sub sp, #8\n    bx lr\n    pop",
            ("register not preserved in meds13220_dots at ", ": sp"),
        ),
        (
            "end_function dots",
            "end_function dots\n    .global idle\n    .thumb_func\nidle: bx lr",
            ("unchecked routine in idle at ", "another file"),
        ),
    ],
    ids=["s16", "r7", "sp", "unreached"],
)
def test_a_fault_in_our_assembly(tmp_path, old, new, expected):
    plant(tmp_path, "meds13220", "m4/dots.S", old, new)
    options = ["--scheme-dir", tmp_path, "--build-dir", tmp_path / "build", "-p", "mps2-an386"]
    output = pqcortex("ct", *options, "--check", "convention", "meds13220/m4fspeed")
    (finding,) = [line.strip() for line in output.stdout.splitlines() if "dots.S:" in line]
    assert finding.startswith(expected[0]) and finding.endswith(expected[1])


@full
@pytest.mark.parametrize(
    ("platform", "label"),
    [
        (platform, each.label)
        for platform in (*EMULATED, EXTENDED["neoncrypto"], EXTENDED["neonsha3"])
        for each in smallest_sets(platform)
        if "host" not in each.cores and platform_of(each) == platform
    ]
    + cases_elsewhere(*PARKING, platforms=[NO_FPU]),
)
def test_our_assembly_keeps_the_convention(platform, label):
    check("ct", "-p", platform, "--check", "convention", label)
