"""Small files in the shape of NIST's ACVP files, made from fixed seeds.

The answers come from a `scheme`: an object with the standard's internal functions. Contexts,
pre-hashes and mu are worked out here, apart from the code under test.
"""

import hashlib
import itertools
import json

from cryptography.hazmat.primitives import hashes

HASHES = {
    "SHA2-256": hashes.SHA256(),
    "SHA2-384": hashes.SHA384(),
    "SHA2-512": hashes.SHA512(),
    "SHA2-224": hashes.SHA224(),
    "SHA2-512/224": hashes.SHA512_224(),
    "SHA2-512/256": hashes.SHA512_256(),
    "SHA3-224": hashes.SHA3_224(),
    "SHA3-256": hashes.SHA3_256(),
    "SHA3-384": hashes.SHA3_384(),
    "SHA3-512": hashes.SHA3_512(),
    "SHAKE-128": hashes.SHAKE128(32),
    "SHAKE-256": hashes.SHAKE256(64),
}
"""In the order of their object identifiers, which end in 1 to 12."""


def shake(data, length):
    return hashlib.shake_256(data).digest(length)


def seeded(label, length):
    return shake(label.encode(), length)


def flipped(data, position):
    changed = bytearray(data)
    changed[position] ^= 1
    return bytes(changed)


def mu_of(pk, message):
    return shake(shake(pk, 64) + message, 64)


class ToyKem:
    def keypair(self, seed):
        pk = b"\0" + shake(seed[:32], 31)
        return pk, seed[:32] + pk + seed[32:]

    def encapsulate(self, pk, m):
        return shake(m, 32), shake(shake(m, 32) + pk, 32)

    def decapsulate(self, sk, ct):
        return shake(ct + sk[32:64], 32)


class ToySigner:
    def keypair(self, seed):
        return seed, seed

    def sign(self, sk, message, rnd):
        return rnd + shake(mu_of(sk, message) + rnd, 32)


def vector_set(name, mode, groups):
    """Each group is its settings and its tests, which are numbered through the file."""
    numbers = itertools.count(1)
    return {
        "algorithm": "-".join(name.split("-")[:2]),
        "mode": mode,
        "testGroups": [
            {
                "tgId": group_number,
                "parameterSet": name,
                **settings,
                "tests": [{"tcId": next(numbers), **test} for test in tests],
            }
            for group_number, (settings, tests) in enumerate(groups, start=1)
        ],
    }


def text_of(document):
    return json.dumps(document, indent=2, default=lambda value: value.hex().upper())


def numbered(document, number):
    tests = (test for group in document["testGroups"] for test in group["tests"])
    return next(test for test in tests if test["tcId"] == number)


def kem_files(scheme, name="ML-KEM-512"):
    """In encapDecap, tests 1 to 3 have answers, 4 to 6 check ek, and 7 and 8 check dk."""
    d, z, m = (seeded(label, 32) for label in "dzm")
    ek, dk = scheme.keypair(d + z)
    c, k = scheme.encapsulate(ek, m)
    changed = flipped(c, -1)
    decapsulations = [{"c": c, "k": k}, {"c": changed, "k": scheme.decapsulate(dk, changed)}]
    eks = [ek, b"\xff\xff" + ek[2:], ek + b"\0"]
    dks = [dk, flipped(dk, -33)]
    groups = [
        ({"function": "encapsulation"}, [{"ek": ek, "m": m, "c": c, "k": k}]),
        ({"function": "decapsulation", "dk": dk}, decapsulations),
        ({"function": "encapsulationKeyCheck"}, [{"ek": x, "testPassed": x == ek} for x in eks]),
        ({"function": "decapsulationKeyCheck"}, [{"dk": x, "testPassed": x == dk} for x in dks]),
    ]
    return {
        "keyGen": vector_set(name, "keyGen", [({}, [{"d": d, "z": z, "ek": ek, "dk": dk}])]),
        "encapDecap": vector_set(name, "encapDecap", groups),
    }


def signature_files(scheme, name="ML-DSA-44", hash_names=tuple(HASHES)):
    """sigGen has each of the `_messages` deterministic, and then hedged. sigVer has each hedged
    signature, and then three invalid ones of the group's first: changed, too short and too long."""
    is_lattice = name.startswith("ML-DSA")
    n = 32 if is_lattice else int(name[-4:-1]) // 8
    seeds = {
        each: seeded(each, n)
        for each in (["seed"] if is_lattice else ["skSeed", "skPrf", "pkSeed"])
    }
    pk, sk = scheme.keypair(b"".join(seeds.values()))
    rnd, no_rnd = seeded("rnd", n), bytes(n) if is_lattice else pk[:n]
    hedge = {"rnd" if is_lattice else "additionalRandomness": rnd}
    deterministic, hedged, verifications = [], [], []
    for settings, tests in _messages(pk, hash_names, is_lattice):
        plain = [{**test, "sk": sk, "signature": scheme.sign(sk, m, no_rnd)} for test, m in tests]
        deterministic.append(({**settings, "deterministic": True}, plain))
        signed = [{**test, "signature": scheme.sign(sk, m, rnd)} for test, m in tests]
        hedged.append(
            ({**settings, "deterministic": False}, [{**each, **hedge, "sk": sk} for each in signed])
        )
        good = signed[0]["signature"]
        verdicts = [{**each, "pk": pk, "testPassed": True} for each in signed] + [
            {**signed[0], "pk": pk, "signature": bad, "testPassed": False}
            for bad in (flipped(good, 40), good[:-1], good + b"\0")
        ]
        verifications.append((settings, verdicts))
    return {
        "keyGen": vector_set(name, "keyGen", [({}, [{**seeds, "pk": pk, "sk": sk}])]),
        "sigGen": vector_set(name, "sigGen", deterministic + hedged),
        "sigVer": vector_set(name, "sigVer", verifications),
    }


def _messages(pk, hash_names, with_mu):
    """Groups of tests, each with the message of the internal function: 2 pure, 2 of the older
    shape, 1 internal, 1 with an external mu, and 1 for each hash."""
    message, context = b"\1" + seeded("message", 200), seeded("context", 255)
    as_pure = b"\0\3ctxmessage"
    external, internal = {"signatureInterface": "external"}, {"signatureInterface": "internal"}
    pure = [
        ({"message": message, "context": b""}, b"\0\0" + message),
        ({"message": b"", "context": context}, b"\0\xff" + context),
    ]
    yield {**external, "preHash": "pure", "externalMu": False}, pure
    yield {}, [({"message": each}, each) for each in (message, as_pure)]
    yield (
        {**internal, "preHash": "none"},
        [({"message": b"\0\5ctx", "hashAlg": "none"}, b"\0\5ctx")],
    )
    if with_mu:
        yield {**internal, "externalMu": True}, [({"mu": mu_of(pk, message)}, message)]
    prehashed = [
        (
            {"message": message, "context": b"ctx", "hashAlg": name},
            b"\1\3ctx" + _hashed(name, message),
        )
        for name in hash_names
    ]
    yield {**external, "preHash": "preHash"}, prehashed


def _hashed(name, message):
    digest = hashes.Hash(HASHES[name])
    digest.update(message)
    identifier = bytes.fromhex("06096086480165030402") + bytes([list(HASHES).index(name) + 1])
    return identifier + digest.finalize()


def standard_files(scheme, name):
    """Every mode of a set, as one list. SLH-DSA signs slowly, so it gets only one pre-hash."""
    if name.startswith("ML-KEM"):
        return list(kem_files(scheme, name).values())
    hash_names = tuple(HASHES) if name.startswith("ML-DSA") else ("SHAKE-128",)
    return list(signature_files(scheme, name, hash_names).values())
