"""The driver against a scripted core, which makes the requests that no sound core would."""

import ctypes
import subprocess
from pathlib import Path

import pytest

from support.accelerators import registers as r
from support.accelerators.library import Api, link, seeded
from support.accelerators.registers import HAS_OUTPUT, WANTS_INPUT, Result
from support.accelerators.sets import set_named
from support.firmware import ROOT

SET = set_named("meds13220")
INCLUDES = ["-Ihardware/driver", "-Ihardware/driver/meds", *SET.includes]
SOURCES = ["hardware/driver/accelerator.c", "hardware/driver/api.c", "crypto_sign/meds/attached.c"]
SCHEME = r.Scheme(
    SET.identity, 77, pk_bytes=10, sk_bytes=7, sig_bytes=9, max_polls=50, max_polls_per_byte=3
)
MESSAGE, SK, PK, SIGNATURE = b"hello", b"secret!", b"public key", b"signature"
UNTOUCHED = 0xA5
RANDOM = (WANTS_INPUT, r.RANDOM_BYTES, 0, 32)
WHOLE_SIGNATURE = (HAS_OUTPUT, r.SIGNATURE, 0, 9)


class ScriptedCore:
    """It makes each request in turn, and then gives its result. With None it stays busy."""

    def __init__(self, library, requests, result=Result.DONE, identity=SET.identity, is_dead=False):
        self.requests, self.result, self.is_dead = list(requests), result, is_dead
        self.registers, self.is_running = {r.IDENTITY: identity}, False
        self.received, self.aborts, self.polls, self.moved = [], 0, 0, 0
        word = ctypes.c_uint32
        self.functions = {
            "scripted_read": ctypes.CFUNCTYPE(word, word)(self.read),
            "scripted_write": ctypes.CFUNCTYPE(None, word, word)(self.write),
        }
        for name, function in self.functions.items():
            address = ctypes.cast(function, ctypes.c_void_p).value
            ctypes.c_void_p.in_dll(library, name).value = address

    def read(self, offset):
        if offset == r.STATUS:
            self.polls += 1
            if self.is_running and self.requests:
                return self.requests[0][0]
            is_busy = self.is_dead or (self.is_running and self.result is None)
            return r.BUSY if is_busy else (self.result or 0) << 8
        if offset == r.DATA:  # Each byte is its own offset, plus 1.
            first = self.requests[0][2] + self.moved + 1
            self.advance()
            return int.from_bytes(bytes((first + i) % 256 for i in range(4)), "little")
        if offset in (r.OBJECT, r.OFFSET, r.LENGTH):
            return self.requests[0][1 + (offset - r.OBJECT) // 4]
        return self.registers[offset]

    def write(self, offset, value):
        self.registers[offset] = value
        if offset == r.DATA:
            self.received.append(value.to_bytes(4, "little"))
            self.advance()
        elif offset in (r.COMMAND, r.ABORT):
            self.is_running = offset == r.COMMAND
            self.aborts += offset == r.ABORT

    def advance(self):
        self.moved += 4
        if self.moved >= self.requests[0][3]:
            self.requests, self.moved = self.requests[1:], 0


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    bus = Path(__file__).with_name("scripted_bus.c")
    return Api(link(tmp_path_factory.mktemp("driver"), *INCLUDES, *SOURCES, bus), SET)


@pytest.fixture
def api(built):
    built.give_random(seeded("random"))
    return built


def output(count):
    """With room after it, in which an overrun would show."""
    return ctypes.create_string_buffer(bytes([UNTOUCHED]) * (count + 8), count + 8)


def untouched(count):
    return output(count).raw


def sign(api, message_bytes=5):
    signature, length = output(9), ctypes.c_size_t(message_bytes)
    result = api.library.accelerator_sign(ctypes.byref(SCHEME), signature, MESSAGE, length, SK)
    return result, signature.raw


def verify(api):
    sizes = (ctypes.c_size_t(len(each)) for each in (SIGNATURE, MESSAGE))
    arguments = (SIGNATURE, next(sizes), MESSAGE, next(sizes), PK)
    return api.library.accelerator_verify(ctypes.byref(SCHEME), *arguments)


def test_pieces_of_any_alignment_and_order_are_served(api):
    inputs = [(WANTS_INPUT, r.SECRET_KEY, 1, 6), (WANTS_INPUT, r.MESSAGE, 4, 1), RANDOM]
    outputs = [(HAS_OUTPUT, r.SIGNATURE, 3, 6), (HAS_OUTPUT, r.SIGNATURE, 0, 3)]
    core = ScriptedCore(api.library, inputs + outputs)
    assert sign(api) == (Result.DONE, bytes(range(1, 10)) + untouched(0))
    assert b"".join(core.received) == b"ecret!\0\0" + b"o\0\0\0" + seeded("random")
    assert [core.registers[each] for each in (r.SET, r.MESSAGE_BYTES, r.COMMAND)] == [77, 5, r.SIGN]
    assert core.aborts == 0


@pytest.mark.parametrize(
    "wanted",
    [
        (WANTS_INPUT, r.SECRET_KEY, 0, 8),
        (WANTS_INPUT, r.SECRET_KEY, 7, 1),
        (WANTS_INPUT, r.MESSAGE, 2**32 - 1, 2),
        (WANTS_INPUT, r.MESSAGE, 2, 2**32 - 1),
        (WANTS_INPUT, r.MESSAGE, 0, 0),
        (WANTS_INPUT, r.PUBLIC_KEY, 0, 1),
        (WANTS_INPUT, r.SIGNATURE, 0, 1),
        (WANTS_INPUT, r.RANDOM_BYTES, 0, 65),
        (WANTS_INPUT, 5, 0, 1),
        (HAS_OUTPUT, r.SIGNATURE, 1, 9),
        (HAS_OUTPUT, r.SECRET_KEY, 0, 1),
        (HAS_OUTPUT, r.RANDOM_BYTES, 0, 1),
    ],
    ids=str,
)
def test_a_bad_request_moves_nothing_and_aborts_the_core(api, wanted):
    core = ScriptedCore(api.library, [wanted])
    assert sign(api) == (Result.BAD_REQUEST, untouched(9))
    assert (core.received, core.aborts) == ([], 1)


@pytest.mark.parametrize("wanted", [r.SECRET_KEY, r.RANDOM_BYTES])
def test_verification_gets_no_secret(api, wanted):
    core = ScriptedCore(api.library, [(WANTS_INPUT, wanted, 0, 1)])
    assert (verify(api), core.received) == (Result.BAD_REQUEST, [])


@pytest.mark.parametrize("result", [each for each in Result if each >= 0])
def test_the_cores_verdict_is_passed_on(api, result):
    core = ScriptedCore(api.library, [(WANTS_INPUT, r.SIGNATURE, 0, 9)], result)
    assert (verify(api), core.registers[r.SIGNATURE_BYTES]) == (result, 9)


@pytest.mark.parametrize("requests", [[], [(WANTS_INPUT, r.SIGNATURE, 0, 8)]])
def test_a_signature_that_the_core_did_not_read_is_not_valid(api, requests):
    core = ScriptedCore(api.library, requests)
    assert (verify(api), core.aborts) == (Result.INCOMPLETE, 1)


def test_the_use_of_a_kept_key_joins_the_command_but_not_key_generation(api):
    scheme = r.Scheme.from_buffer_copy(SCHEME)
    scheme.key_use = r.KEEP + r.REUSE
    core = ScriptedCore(api.library, [(WANTS_INPUT, r.SECRET_KEY, 0, 7)])
    arguments = (ctypes.byref(scheme), output(9), MESSAGE, ctypes.c_size_t(5), None)
    assert api.library.accelerator_sign(*arguments) == Result.BAD_REQUEST
    assert core.registers[r.COMMAND] == r.SIGN + r.KEEP + r.REUSE
    api.library.accelerator_keypair(ctypes.byref(scheme), output(10), output(7))
    assert core.registers[r.COMMAND] == r.KEYPAIR


def test_another_core_is_left_alone(api):
    core = ScriptedCore(api.library, [WHOLE_SIGNATURE], identity=SET.identity + 1)
    assert sign(api) == (Result.WRONG_IDENTITY, untouched(9))
    assert list(core.registers) == [r.IDENTITY]


def test_a_message_too_long_for_its_register_is_refused(api):
    core = ScriptedCore(api.library, [WHOLE_SIGNATURE])
    assert sign(api, 2**32 + 5) == (Result.TOO_LONG, untouched(9))
    assert list(core.registers) == [r.IDENTITY]


def test_a_core_that_was_left_running_is_aborted_first(api):
    core = ScriptedCore(api.library, [WHOLE_SIGNATURE])
    core.is_running = True
    assert (sign(api)[0], core.aborts) == (Result.DONE, 1)


@pytest.mark.parametrize("requests", [[], [RANDOM] * 100], ids=["silent", "insatiable"])
def test_an_operation_without_end_times_out(api, requests):
    core = ScriptedCore(api.library, requests, result=None)
    assert (sign(api)[0], core.aborts) == (Result.TIMED_OUT, 1)
    assert core.polls == 1 + SCHEME.max_polls + 3 * len(MESSAGE) + 1


def test_a_dead_core_times_out(api):
    core = ScriptedCore(api.library, [], is_dead=True)
    assert sign(api) == (Result.TIMED_OUT, untouched(9))
    assert r.COMMAND not in core.registers


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        (Result.DONE, Result.INCOMPLETE),
        (Result.WAS_RESET, Result.WAS_RESET),
        (None, Result.TIMED_OUT),
    ],
)
def test_part_of_a_key_is_wiped(api, ending, result):
    core = ScriptedCore(api.library, [RANDOM, (HAS_OUTPUT, r.SECRET_KEY, 0, 7)], ending)
    pk, sk = output(10), output(7)
    assert api.library.accelerator_keypair(ctypes.byref(SCHEME), pk, sk) == result
    assert (pk.raw, sk.raw) == (untouched(10), bytes(7) + untouched(0))
    assert core.aborts == (result < 0)


def test_bytes_from_a_failing_generator_are_not_sent(api):
    core = ScriptedCore(api.library, [RANDOM, WHOLE_SIGNATURE])
    api.give_random(seeded("random"), status=-1)
    assert sign(api) == (Result.NO_RANDOM_BYTES, untouched(9))
    assert (core.received, core.aborts) == ([], 1)


def test_a_message_signed_in_place_survives_a_core_that_fails_late(api):
    core = ScriptedCore(api.library, [WHOLE_SIGNATURE], Result.WAS_RESET)
    signed, length = (
        ctypes.create_string_buffer(MESSAGE, api.sizes.sig_bytes + 5),
        ctypes.c_size_t(1),
    )
    sk = bytes(api.sizes.sk_bytes)
    assert api.call("crypto_sign", signed, ctypes.byref(length), signed, 5, sk) == -1
    assert (core.requests, length.value, signed.raw[:5]) == ([], 0, MESSAGE)


def test_on_bare_metal_it_needs_no_heap_no_stdio_and_no_variable(tmp_path):
    flags = ["-mcpu=cortex-m0", "-mthumb", "-Os", "-Wall", "-Wextra", "-Werror", "-r", "-nostdlib"]
    linked = tmp_path / "driver.o"
    command = ["arm-none-eabi-gcc", *flags, "-Icommon", *INCLUDES, *SOURCES, "-o", linked]
    subprocess.run(command, cwd=ROOT, check=True)
    listed = subprocess.check_output(["arm-none-eabi-nm", linked], text=True)
    kinds = {line.split()[-1]: line.split()[-2] for line in listed.splitlines()}
    assert set(kinds.values()) <= set("TtRrU")
    needed = {
        name
        for name, kind in kinds.items()
        if kind == "U" and not name.startswith(("mem", "__aeabi_"))
    }
    assert needed == {"accelerator_read", "accelerator_write", "PQCLEAN_randombytes"}
