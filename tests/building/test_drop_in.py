"""The rules by which pqm4's folders and habits carry over."""

import os
import pty
import re
import subprocess
from dataclasses import replace

import pytest

from mupq.base.errors import Failure
from mupq.targets.build import Configuration, describe
from mupq.targets.skiplist import listed_shortage
from support.firmware import PLATFORMS, ROOT
from support.toys import verdict

PROBE = """
#include "api.h"
#include "sendfn.h"
int scheme_flags(void);
int main(void) {
    send_unsigned("flags:", 100 * MUPQ_ITERATIONS + 10 * FROM_CONFIG + scheme_flags());
    return 0;
}
"""
SELF_TIMED = """
#ifdef PROFILE_HASHING
extern unsigned long long hash_cycles;
#define AFTER_ENCAPS hash_cycles += 1; __asm__ volatile(".global self_timed\\nself_timed:")
#endif
"""


def make(toys, *arguments, check=True):
    """pqm4's artifacts go to the folder that make runs in, so that is one of links to the tree."""
    tree = toys.folder / "tree"
    if not tree.exists():
        tree.mkdir()
        for name in ("asmgen", "Makefile", "mk", "ldscripts", "hal", "harness", "common"):
            (tree / name).symlink_to(ROOT / name)
    roots = [f"BUILD_ROOT={toys.build_dir}", f"SCHEME_DIRS={toys.root}"]
    done = subprocess.run(
        ["make", "-s", *roots, *arguments],
        cwd=tree,
        env={"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )
    assert not check or done.returncode == 0, done.stderr
    return done


@pytest.fixture(autouse=True)
def forget_variables(toy_build_dir):
    yield
    (toy_build_dir / "remembered.mk").unlink(missing_ok=True)


def test_all_six_roots_are_found_and_pqcleans_prefix_comes_from_api_h(toys):
    for number, root in enumerate([".", "mupq", "mupq/pqclean"]):
        folders = [toys.add(f"sig/c{number}", root=root), toys.add_kem(f"kem/c{number}", root=root)]
    for file in (folder / name for folder in folders for name in ("api.h", "toy.c")):
        file.write_text(re.sub(r"\b(CRYPTO|crypto)_", r"PQCLEAN_ANY_NAME_\1_", file.read_text()))
    toys.add("sig/sse", "#error for another machine\n", root="mupq/pqclean")
    output = toys.run("test", "-p", "host", "-i", "1", "sig", "kem")
    assert "Summary: 6 passed, 0 failed" in output.stdout, output.stdout
    make(toys, "PLATFORM=host", "obj/libmupq_pqclean_crypto_kem_kem_c2.a")
    assert b"PQCLEAN_ANY_NAME_" in next(toys.folder.glob("tree/obj/*.a")).read_bytes()


def test_links_are_compiled_by_their_own_path(toys):
    original = toys.add_kem("kem/clean", "#error the header beside the original\n")
    linked = toys.add_kem("files/clean")
    (linked / "toy.c").unlink()
    (linked / "toy.c").symlink_to(original / "toy.c")
    (linked / "macros.i").write_text("this is never compiled")
    (toys.root / "crypto_kem/folder").mkdir()
    (toys.root / "crypto_kem/folder/ref").symlink_to("../files/clean")
    output = toys.run("test", "-p", "host", "-i", "1", "files", "folder")
    assert "Summary: 2 passed, 0 failed" in output.stdout, output.stdout


def test_plain_assembly_is_rebuilt_for_its_includes_and_nothing_else(toys):
    folder = toys.add_kem("kem/m4")
    (folder / "plain.s").write_text('.file "elsewhere.s"\n.include "name.i"\n')
    for name in ("first_name", "second_name"):
        (folder / "name.i").write_text(f".global {name}\n{name}:\n")
        make(toys, "obj/libcrypto_kem_kem_m4.a")
        assert name.encode() in (toys.folder / "tree/obj/libcrypto_kem_kem_m4.a").read_bytes()
    assert "plain.s" not in make(toys, "-n", "obj/libcrypto_kem_kem_m4.a").stdout


def test_a_folder_that_cannot_sign_in_place_passes_pqm4s_checks_and_is_measured(toys):
    toys.add("toy/good", "#define AFTER_SIGNING sm[0] ^= sm == m\n")
    assert "(in place)" in verdict(toys.run("test", "-p", "host", "toy"), "toy/good")
    assert toys.run("test", "-p", "host", "--basic", "toy").returncode == 0
    assert toys.run("bench", "-p", "host", "toy").returncode == 0


def test_api_h_may_declare_a_randombytes_of_its_own(toys):
    folder = toys.add_kem("kem/ref")
    with (folder / "api.h").open("a") as api:
        api.write("int randombytes(unsigned char *out, unsigned long long count);\n")
    assert toys.run("test", "-p", "host", "-i", "1", "kem").returncode == 0


def test_fragments_reach_the_scheme_and_an_added_kind_and_no_other_folder(toys):
    folder = toys.add_kem("kem/ref", root="mupq")
    toys.add_kem("kem/opt", "#ifdef FROM_CONFIG\n#error a neighbour's flag\n#endif\n")
    (folder / "flags.c").write_text("int scheme_flags(void) { return FROM_CONFIG + FROM_MK; }\n")
    # The name is that of the root from which the folder was copied.
    (folder / "config.mk").write_text("elf/crypto_kem_kem_ref_%.elf: CPPFLAGS += -DFROM_CONFIG=2\n")
    (toys.root / "mk").mkdir()
    (toys.root / "mk/mupq_crypto_kem_kem_ref.mk").write_text(
        "elf/mupq_crypto_kem_kem_ref_probe.elf: CPPFLAGS += -DFROM_MK=5\n"
    )
    (toys.root / "mupq/crypto_kem/probe.c").write_text(PROBE)
    (toys.root / "mupq/crypto_kem/test.c").write_text("#error pqm4's own harness\n")
    probe = "elf/mupq_crypto_kem_kem_ref_probe.elf"
    make(toys, "PLATFORM=host", probe, "elf/crypto_kem_kem_opt_test.elf")
    assert toys.output_of(toys.folder / "tree" / probe) == "flags:\n127\n"

    (folder / "config.mk").write_text("not make\n")
    assert "config.mk" in make(toys, probe, check=False).stderr


def test_profile_hashing_is_set_for_the_hashing_image_alone(toys):
    toys.add_kem("kem/ref", SELF_TIMED)
    images = [f"elf/crypto_kem_kem_ref_{kind}.elf" for kind in ("speed", "hashing")]
    make(toys, "PLATFORM=host", *images)
    found = [b"\0self_timed\0" in (toys.folder / "tree" / image).read_bytes() for image in images]
    assert found == [False, True]


@pytest.mark.parametrize(
    ("header", "call"),
    [
        ("sha2.h", "sha256"),
        ("sp800-185.h", "cshake128"),
        ("aes.h", "aes128_ctr"),
        ("aes-publicinputs.h", "aes128_ecb_publicinputs"),
    ],
)
def test_the_hashing_image_times_every_header(toys, header, call):
    planted = f'#include "{header}"\n#define AFTER_ENCAPS __asm__ volatile("" :: "r"({call}))\n'
    toys.add_kem("kem/ref", planted)
    image = "elf/crypto_kem_kem_ref_hashing.elf"
    make(toys, image)
    assert f"\0__wrap_{call}\0".encode() in (toys.folder / "tree" / image).read_bytes()


def test_variables_persist_for_pqm4s_goals_alone(toys):
    def plan(*arguments):
        return make(toys, "-n", *arguments, "run-toy-speed-tests").stdout

    make(toys, "PLATFORM=host", "obj/libcrypto_sign_toy_good.a")
    assert "-p host" in plan()
    assert "-p virt-a72" in plan("PLATFORM=virt-a72")
    assert "name\tmps2-an386" in make(toys, "describe").stdout
    assert make(toys, "PLATFORM=none", check=False).returncode != 0
    make(toys, "OPT_SIZE=1", "MUPQ_ITERATIONS=3", "FORCE")
    assert re.search(r"benchmarks.py -i 3 -p host -o size .* 'toy'", plan())


def test_the_common_codes_own_tests_pass(toys):
    images = ["elf/aestest.elf", "elf/keccaktest.elf"]
    make(toys, "PLATFORM=host", *images)
    for image in images:
        assert toys.output_of(toys.folder / "tree" / image).endswith("\nOK\n#\n")


def test_excluded_schemes_are_make_patterns(toys):
    toys.add_kem("kem/ref", root="mupq")
    listed = make(toys, "EXCLUDED_SCHEMES=mupq/crypto_kem/k%", "describe").stdout
    assert "\ttoy\t" in listed
    assert "\tkem\t" not in listed


@pytest.mark.full
def test_build_everything_names_what_does_not_build(toys):
    toys.add("toy/broken", "#error planted\n")
    command = toys.command("build", "-p", "host", "toy")
    script = [ROOT / "build_everything.py", *command[command.index("build") + 1 :]]
    output = subprocess.run(script, capture_output=True, text=True)
    assert output.returncode == 1
    assert verdict(output, "toy/good").startswith("SUCCESSFUL")
    assert "#error planted" in verdict(output, "toy/broken")


@pytest.mark.parametrize("name", ["a b", "a<b", "a=b", "a;touch b"])
def test_a_name_that_is_syntax_is_refused(toys, name):
    source = toys.root / "crypto_sign/toy/good" / f"{name}.c"
    source.touch()
    refusal = make(toys, "obj/libcrypto_sign_toy_good.a", check=False)
    assert refusal.returncode != 0
    assert f'{name}.c": names may hold only' in refusal.stderr
    source.unlink()

    toys.add_kem(f"{name}/clean", root="mupq/pqclean")
    assert f'crypto_kem/{name}": names may hold only' in make(toys, "describe").stderr
    output = toys.run("test", "toy")
    assert output.returncode == 2
    assert f"crypto_kem/{name}': rename it" in output.stderr
    assert not list(toys.folder.rglob("b"))


def test_the_skip_list_is_read_and_not_run(toys):
    build = describe(Configuration(PLATFORMS["host"], scheme_dirs=(toys.root,)))
    build = replace(build, ram_bytes=1000)
    (toy,) = (each for each in build.implementations if each.root == toys.root)

    def shortage(text):
        (toys.root / "skiplist.py").write_text(f"raise SystemExit\nskip_list = [{text}]\n")
        return listed_shortage(build, toy)

    entry = "{'scheme': 'toy', 'implementation': '%s', 'estmemory': %d}"
    assert "estimates 1,001 bytes" in shortage(entry % ("good", 1001))
    assert shortage(entry % ("good", 1000)) is None
    assert shortage(entry % ("other", 1001)) is None
    with pytest.raises(Failure, match="literal list"):
        shortage("exit()")


def test_the_serial_dump_shows_text_and_no_control_codes():
    board, port = pty.openpty()
    command = [ROOT / "hostside/host_unidirectional.py", "-u", os.ttyname(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stderr.readline().startswith(b"Listening")
        os.write(board, b"OK\x1b[2J\n")
        assert child.stdout.readline() == b"OK\\x1b[2J\n"
        os.close(port)
        os.close(board)
        assert child.wait(timeout=30) == 1
        assert b"unplugged" in child.stderr.read()


def add_to_tree(toys, path, text=""):
    file = toys.folder / "tree/crypto_kem" / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def with_a_family_in_the_tree(toys):
    """The set `kem` is both in the tree, as `ref` and `opt`, and outside it, as `opt`."""
    toys.add_kem("kem/opt")
    make(toys, "describe")
    add_to_tree(toys, "kin/family.mk", "kin.ref.sources := ours.c\nkin.opt.sources := ours.c\n")
    add_to_tree(toys, "kin/ours.c")
    for name in ("kem", "alone"):
        add_to_tree(toys, f"{name}/set.mk", "FAMILY := kin\nIMPLEMENTATIONS := ref opt\n")


def test_a_schemes_goal_means_only_the_outside_folders_of_that_name(toys):
    with_a_family_in_the_tree(toys)

    def compiled(goal):
        commands = make(toys, "-n", "PLATFORM=host", goal).stdout
        return {source for source in ("toy.c", "ours.c") if source in commands}

    assert compiled("kem") == compiled("kem-bin") == {"toy.c"}
    assert compiled("elf/crypto_kem_kem_opt_test.elf") == {"toy.c"}
    assert compiled("alone") == compiled("elf/crypto_kem_kem_ref_test.elf") == {"ours.c"}


def test_a_folder_copied_over_a_familys_implementation_is_refused(toys):
    with_a_family_in_the_tree(toys)
    add_to_tree(toys, "kem/opt/theirs.c")
    refusal = make(toys, "describe", check=False)
    assert refusal.returncode != 0
    assert 'crypto_kem/kem/opt holds sources, but set.mk takes "opt" from' in refusal.stderr


@pytest.mark.full
def test_an_outside_namesake_takes_nothing_of_the_trees_set(toys):
    """The tree's known answers would fail the toy, and its `ref` would be a wrong reference."""
    toys.add_kem("ml-kem-512/opt")
    toys.add_kem("ml-kem-512/clean", root="mupq/pqclean")
    assert (ROOT / "crypto_kem/ml-kem-512/kat.txt").is_file()
    output = toys.run("testvectors", "-p", "host", "ml-kem-512/opt")
    assert "clean on the host" in output.stdout and "Summary: 1 passed, 0 failed" in output.stdout
    listed = toys.run("list", "-p", "host", "ml-kem-512").stdout
    assert " ref " not in listed and "FIPS" not in listed
    assert "measured" in verdict(toys.run("footprint", "ml-kem-512/opt"), "ml-kem-512/opt")
