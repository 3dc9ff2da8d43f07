"""What the tests of FIPS 203, 204 and 205 ask for, in each of ACVP's modes."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from mupq.base.errors import quote
from mupq.vectors.acvp.cases import Answer, Call, Case, Form, LeftOut
from mupq.vectors.acvp.fields import Fields

PRIMITIVES = {"ML-KEM": "crypto_kem", "ML-DSA": "crypto_sign", "SLH-DSA": "crypto_sign"}

_SEED_BYTES = 32  # Of ML-KEM's d, z and m, and of ML-DSA's seed and rnd.
_MU_BYTES = 64

_HASHES: Mapping[str, tuple[int, str]] = {
    "SHA2-256": (1, "sha256"),
    "SHA2-384": (2, "sha384"),
    "SHA2-512": (3, "sha512"),
    "SHA2-224": (4, "sha224"),
    "SHA2-512/224": (5, "sha512_224"),
    "SHA2-512/256": (6, "sha512_256"),
    "SHA3-224": (7, "sha3_224"),
    "SHA3-256": (8, "sha3_256"),
    "SHA3-384": (9, "sha3_384"),
    "SHA3-512": (10, "sha3_512"),
    "SHAKE-128": (11, "shake_128"),
    "SHAKE-256": (12, "shake_256"),
}
"""For each hashAlg, x of its object identifier 2.16.840.1.101.3.4.2.x, and hashlib's name."""


class _Unknown(Exception):
    """A test asks for something that this reader does not know."""


def _unknown(test: Fields, name: str) -> _Unknown:
    return _Unknown(f"{name} {quote(test.get(name, str))} is not supported")


def read_test(test: Fields, mode: Callable[[Fields], Case]) -> Case | LeftOut:
    number = test.get("tcId", int)
    try:
        if test.get("keyFormat", str, "expanded") != "expanded":
            raise _unknown(test, "keyFormat")
        case = mode(test)
    except _Unknown as unknown:
        return LeftOut(number, str(unknown))
    return replace(
        case, valid=test.get("testPassed", bool, True), reason=test.get("reason", str, "")
    )


def _case(test: Fields, call: Call, inputs: Mapping[str, bytes], **answer_names: str) -> Case:
    """A test has answers, or else a verdict."""
    test.expect(*answer_names.values() or ["testPassed"])
    answers = {output: Answer(name, test.hex(name)) for output, name in answer_names.items()}
    return Case(test.get("tcId", int), call, inputs, answers)


def _kem_keys(test: Fields) -> Case:
    seed = test.hex("d", _SEED_BYTES) + test.hex("z", _SEED_BYTES)
    return _case(test, Call.KEYPAIR, {"random": seed}, public_key="ek", secret_key="dk")


def _kem_function(test: Fields) -> Case:
    match test.get("function", str):
        case "encapsulation":
            inputs = {"public_key": test.hex("ek"), "random": test.hex("m", _SEED_BYTES)}
            return _case(test, Call.ENCAPSULATE, inputs, ciphertext="c", shared_secret="k")
        case "decapsulation":
            inputs = {"secret_key": test.hex("dk"), "ciphertext": test.hex("c")}
            return _case(test, Call.DECAPSULATE, inputs, shared_secret="k")
        case "encapsulationKeyCheck":
            return _case(test, Call.CHECK_PUBLIC_KEY, {"public_key": test.hex("ek")})
        case "decapsulationKeyCheck":
            return _case(test, Call.CHECK_SECRET_KEY, {"secret_key": test.hex("dk")})
    raise _unknown(test, "function")


def _signature_keys(test: Fields) -> Case:
    if test.get("algorithm", str) == "ML-DSA":
        seed = test.hex("seed", _SEED_BYTES)
    else:
        seed = b"".join(test.hex(name, _slh_n(test)) for name in ("skSeed", "skPrf", "pkSeed"))
    return _case(test, Call.KEYPAIR, {"random": seed}, public_key="pk", secret_key="sk")


def _signing(test: Fields) -> Case:
    """The deterministic variants put zeros (FIPS 204, Algorithm 2) or PK.seed (FIPS 205,
    Algorithm 19) in the place of the random bytes."""
    key, deterministic = test.hex("sk"), test.get("deterministic", bool)
    if test.get("algorithm", str) == "ML-DSA":
        random = bytes(_SEED_BYTES) if deterministic else test.hex("rnd", _SEED_BYTES)
    else:
        n = _slh_n(test)
        random = key[2 * n : 3 * n] if deterministic else test.hex("additionalRandomness", n)
    case = _case(test, Call.SIGN, {"secret_key": key, "random": random}, signature="signature")
    return _with_message(test, replace(case, deterministic=deterministic))


def _verification(test: Fields) -> Case:
    inputs = {"public_key": test.hex("pk"), "signature": test.hex("signature")}
    return _with_message(test, _case(test, Call.VERIFY, inputs))


def _slh_n(test: Fields) -> int:
    """FIPS 205's parameter n, in bytes. A set's name gives it in bits."""
    if not (bits := re.search(r"(128|192|256)[sf]$", test.get("parameterSet", str), re.IGNORECASE)):
        raise _unknown(test, "parameterSet")
    return int(bits[1]) // 8


def _with_message(test: Fields, case: Case) -> Case:
    form = _form(test)
    if form is Form.EXTERNAL_MU:
        return replace(
            case, form=form, inputs={**case.inputs, "message": test.hex("mu", _MU_BYTES)}
        )
    if test.get("messageLength", int, 0) % 8:
        raise _Unknown("the message is no whole number of bytes")
    message, context, identifier = test.hex("message"), test.hex("context", default=""), 0
    if context and not test.has("signatureInterface"):
        raise test.error("it has a context, but no signatureInterface")
    if form is Form.PREHASH:
        identifier, message = _prehash(test, message)
    inputs = {**case.inputs, "message": message, "context": context}
    return replace(case, form=form, hash=identifier, inputs=inputs)


def _form(test: Fields) -> Form:
    """The older files name no interface, and test the internal one."""
    interface = test.get("signatureInterface", str, "internal")
    if interface not in ("internal", "external"):
        raise _unknown(test, "signatureInterface")
    if test.get("externalMu", bool, False):
        return Form.EXTERNAL_MU
    if interface == "internal":
        return Form.INTERNAL
    if (variant := test.get("preHash", str)) not in ("pure", "preHash"):
        raise _unknown(test, "preHash")
    return Form.PURE if variant == "pure" else Form.PREHASH


def _prehash(test: Fields, message: bytes) -> tuple[int, bytes]:
    if test.get("hashAlg", str) not in _HASHES:
        raise _unknown(test, "hashAlg")
    identifier, name = _HASHES[test.get("hashAlg", str)]
    if name == "shake_128":
        return identifier, hashlib.shake_128(message).digest(32)
    if name == "shake_256":
        return identifier, hashlib.shake_256(message).digest(64)
    return identifier, hashlib.new(name, message).digest()


MODES: Mapping[tuple[str, str], Callable[[Fields], Case]] = {
    ("ML-KEM", "keyGen"): _kem_keys,
    ("ML-KEM", "encapDecap"): _kem_function,
    ("ML-DSA", "keyGen"): _signature_keys,
    ("ML-DSA", "sigGen"): _signing,
    ("ML-DSA", "sigVer"): _verification,
    ("SLH-DSA", "keyGen"): _signature_keys,
    ("SLH-DSA", "sigGen"): _signing,
    ("SLH-DSA", "sigVer"): _verification,
}
