"""Set-up and `pqcortex doctor`, on a private PATH where stand-ins install nothing real."""

import argparse
import shutil
import subprocess

import pytest

from mupq import ROOT
from mupq.base.tools import needed_tools
from mupq.commands import doctor

BASE_SYSTEM = ("sh", "env", "dirname", "cat", "cmp", "cp", "mkdir", "rm", "make")

ALL_PACKAGES = {tool.package for tool in needed_tools()} - {"make"}
FULL_TESTS_PACKAGES = {
    "chromium",
    "chromium-driver",
    "texlive-latex-recommended",
    "poppler-utils",
    "qemu-user",
    "libc6-dev-arm64-cross",
}

COMPILER = 'echo "$0"'  # answers -print-file-name with a file that exists
EMULATOR = "echo QEMU emulator version 7.2.0"
PYTHON = """
case "$*" in
"-m venv"*) rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python; echo venv >>"$LOG" ;;
"-m pip"*) echo "pip $*" >>"$LOG"; exit "${PIP_STATUS:-0}" ;;
benchmarks.py*) echo "$*" >>"$LOG" ;;
esac
"""
PACKAGED = {
    "git": "",
    "openocd": "",
    "clang": "",
    "cmake": "",
    "valgrind": "",
    "bochs-bin": "",
    "verilator": "",
    "g++": "",
    **dict.fromkeys(("chromium", "chromedriver", "kpsewhich", "pdftotext", "qemu-aarch64"), ""),
    "ls": "",  # finds the display that bochs-term installs
    "python3": PYTHON,
    "cc": COMPILER,
    "arm-none-eabi-gcc": COMPILER,
    "aarch64-linux-gnu-gcc": COMPILER,
    "qemu-system-arm": EMULATOR,
    "qemu-system-aarch64": EMULATOR,
}


class Machine:
    """A Debian machine that has only make, with a copy of the project's tasks."""

    def __init__(self, folder):
        self.bin, self.archive, self.tree = folder / "bin", folder / "archive", folder / "a tree"
        self.log = folder / "log"
        for path in (self.bin, self.archive, self.tree):
            path.mkdir()
        for name in BASE_SYSTEM:
            (self.bin / name).symlink_to(shutil.which(name))
        for name, script in PACKAGED.items():
            self.add(name, script, self.archive)
        self.add("id", "echo 0")
        self.add_apt(f'cp "{self.archive}"/* "{self.bin}"')
        shutil.copytree(ROOT / "scripts", self.tree / "scripts")
        shutil.copy(ROOT / "mk/tasks.mk", self.tree / "Makefile")
        for name in ("requirements.lock", "pyproject.toml"):
            shutil.copy(ROOT / name, self.tree)

    def add(self, name, script, folder=None):
        path = (folder or self.bin) / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def add_apt(self, install):
        self.add("apt-get", f'echo APT; echo "apt-get $*" >>"$LOG"; [ "$1" = update ] || {install}')

    def make(self, target="setup", **environment):
        """Runs a task; `calls` then holds what the stand-ins were asked to do."""
        self.log.write_text("")
        result = subprocess.run(
            [self.bin / "make", *target.split()],
            cwd=self.tree,
            env={"PATH": str(self.bin), "LOG": str(self.log), **environment},
            capture_output=True,
            text=True,
            timeout=60,
        )
        self.calls = self.log.read_text().splitlines()
        return result


@pytest.fixture
def bare(tmp_path):
    return Machine(tmp_path)


@pytest.fixture
def ready(bare):
    assert bare.make().returncode == 0
    return bare


def test_bare_machine_gets_what_bench_needs_and_then_measures(bare):
    result = bare.make("bench")
    assert result.returncode == 0, result.stderr
    update, install, venv, locked, project, bench = bare.calls
    others = {"git", "clang", "libclang-rt-dev", "cmake", "valgrind", "openocd"}
    packages = sorted(ALL_PACKAGES - others - {"bochs", "bochs-term", "verilator", "g++"})
    assert (update, venv) == ("apt-get update", "venv")
    assert sorted(word for word in install.split()[2:] if word[0] != "-") == packages
    assert locked.endswith("--no-deps --requirement requirements.lock")
    assert project.endswith("--editable .")
    assert bench.startswith("benchmarks.py -p mps2-an386 -p virt-a72 meds21595")
    announcement = result.stdout.partition("APT")[0]
    assert all(package in announcement for package in packages)


@pytest.mark.parametrize(
    ("goals", "packages"),
    [
        *[(goals, ALL_PACKAGES) for goals in ("setup", "check", "bench check")],
        ("check-all", ALL_PACKAGES | FULL_TESTS_PACKAGES),
        ("lint format", {"python3", "python3-venv", "verilator"}),
    ],
)
def test_a_task_installs_its_own_tools(bare, goals, packages):
    bare.make(goals)
    assert {word for word in bare.calls[1].split()[2:] if word[0] != "-"} == packages


def test_bench_runs_without_the_tools_of_other_jobs(ready):
    for name in ("apt-get", "openocd", "clang", "cmake", "valgrind"):
        (ready.bin / name).unlink()
    assert ready.make("bench").returncode == 0
    assert ready.calls[0].startswith("benchmarks.py")
    assert "openocd, for flashing" in ready.make("check").stderr


def test_check_all_has_parts(ready):
    for part in ("ct", "schemes", "support"):
        (ready.tree / "tests" / part).mkdir(parents=True)
    for part in ("ct", "schemes"):
        (ready.tree / "tests" / part / "test_it.py").touch()
    ready.add("pytest", 'echo "$*" >>"$LOG"; exit 1', ready.tree / ".venv/bin")
    assert ready.make("check-all PART=schemes").returncode != 0
    assert ready.calls == ["-n 2 tests/schemes"]
    ready.make("check-all", PART="ct schemes")
    assert ready.calls == ["-n 2 tests/ct tests/schemes"]
    refused = ready.make("check-all PART=support")
    assert 'unknown PART "support"; the parts are ct schemes' in refused.stderr
    assert ready.calls == []


def test_ready_machine_is_left_alone(ready):
    result = ready.make()
    assert (result.returncode, result.stdout, ready.calls) == (0, "", [])


def test_only_what_is_missing_is_installed(ready):
    ready.add("arm-none-eabi-gcc", "echo libc.a")  # what GCC says of a file that it cannot find
    assert ready.make().returncode == 0
    assert ready.calls[1:] == ["apt-get install -y --no-install-recommends libnewlib-arm-none-eabi"]


def test_other_users_go_through_sudo(bare):
    bare.add("id", "echo 1000")
    assert "needs root or sudo" in bare.make().stderr
    assert bare.calls == []
    bare.add("sudo", 'echo sudo >>"$LOG"; exec "$@"')
    assert bare.make().returncode == 0
    assert [call.split()[0] for call in bare.calls[:4]] == ["sudo", "apt-get"] * 2


@pytest.mark.parametrize("target", ["bench", "check", "check-all"])
def test_without_apt_the_missing_tools_are_named(ready, target):
    for name in ("apt-get", "qemu-system-aarch64"):
        (ready.bin / name).unlink()
    result = ready.make(target)
    assert result.returncode != 0
    assert "no apt-get" in result.stderr
    assert "qemu-system-aarch64, for running virt-a72" in result.stderr
    assert "gcc" not in result.stderr
    assert ready.calls == []


@pytest.mark.parametrize(
    ("install", "message"), [("exit 100", "could not install"), ("true", "still do not work")]
)
def test_failed_installation_stops_the_task(bare, install, message):
    bare.add_apt(install)
    result = bare.make("bench")
    assert result.returncode != 0
    assert message in result.stderr
    assert "venv" not in bare.calls


def test_environment_follows_the_lock_even_after_a_failure(ready):
    (ready.tree / "requirements.lock").write_text("changed==1\n")
    assert ready.make(PIP_STATUS="1").returncode != 0
    assert ready.make().returncode == 0
    assert [call.split()[0] for call in ready.calls] == ["venv", "pip", "pip"]


def test_environment_is_redone_when_moved_or_broken(ready):
    ready.tree = ready.tree.rename(ready.tree.with_name("moved"))
    assert ready.make().returncode == 0
    assert "venv" in ready.calls
    (ready.tree / ".venv/bin/python").unlink()
    assert ready.make().returncode == 0
    assert "venv" in ready.calls


def test_doctor(ready, monkeypatch, capsys):
    def examine():
        return doctor.run(argparse.Namespace()), capsys.readouterr().out

    monkeypatch.setenv("PATH", str(ready.bin))
    status, text = examine()
    assert status == 0
    assert "Nothing is missing" in text

    ready.add("qemu-system-arm", '[ "$1" = --version ]')
    status, text = examine()
    assert status == 1
    assert "qemu-system-arm cannot load plugins" in text

    for name in ("git", "qemu-system-arm", "qemu-system-aarch64"):
        (ready.bin / name).unlink()
    status, text = examine()
    assert status == 1
    assert text.count("MISSING") == text.count("holds up") == 3
    assert "running virt-a72\n         This holds up: make bench, -p virt-a72, make check." in text
    assert text.endswith("apt-get install git qemu-system-arm\n")
