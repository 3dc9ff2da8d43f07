"""Known-answer files: NIST's .rsp, where an answer may also be given as FIELD_sha256.

A KEM's record may instead give a ciphertext to decapsulate, and any record may name its scheme.
"""

import contextlib
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from mupq.base import limits
from mupq.base.errors import UsageError, quote, suggestion
from mupq.runners.job import CIPHERTEXT_TAG, SEED_BYTES
from mupq.vectors import random_bytes
from mupq.vectors.random_bytes import RandomBytes
from mupq.vectors.record import ANSWERS, Record

MAX_FILE_BYTES = 4 << 30  # NIST's 100 records for UOV's ov-V take about 1.1 GB.
MAX_LINE_LENGTH = 64 << 20
MAX_LINES = 2_000_000
MAX_RECORDS = 100_000
MAX_MESSAGES_BYTES = 256 << 20
MAX_KEPT_BYTES = 1 << 10
MAX_NOTE_LENGTH = 1000

NIST_FIRST_SEED = bytes.fromhex(
    "061550234D158C5EC95595FE04EF7A25767F2E24CC2BC479"
    "D09D86DC9ABCFDE7056A8C266F9EF97ED08541DBD2E1FFA1"
)

_DIGEST = "_sha256"
_BYTE_FIELDS = ("seed", "msg", *ANSWERS)
_NAMES = ("count", "note", "scheme", "case")
_NUMBERS = ("mlen", "smlen", "rejected")
_ALIASES = {
    "ek": "pk",
    "pkey": "pk",
    "dk": "sk",
    "skey": "sk",
    "c": "ct",
    "k": "ss",
    "message": "msg",
    "tcid": "count",
}
_INVALID = {"ct_n": "ct", "ss_n": "ss"}
"""Some files of ML-KEM add an invalid ciphertext and its secret to each record."""
_FIELDS = {
    *_INVALID,
    "ctx",
    *random_bytes.FIELDS,
    *_NAMES,
    *_NUMBERS,
    *_BYTE_FIELDS,
    *(f + _DIGEST for f in _BYTE_FIELDS),
}
_OPENING_FIELDS = (*_NAMES, "seed", *random_bytes.KEY_FIELDS)
_IGNORED_LINE = re.compile(r"(#|//|;).*|\[.*\]\s*(#.*)?|[-=]+")


@dataclass(frozen=True)
class _Entry:
    line: int
    text: str


class _Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_kat(path: Path) -> list[Record]:
    return parse_kat(path, str(path))


def parse_kat(data: bytes | Path, source: str) -> list[Record]:
    with lines_of(data, source) as lines:
        return parse_records(lines, source)


@contextlib.contextmanager
def lines_of(data: bytes | Path, source: str) -> Iterator[Iterator[str]]:
    try:
        with (
            limits.open_bytes(data, MAX_FILE_BYTES)
            if isinstance(data, Path)
            else io.BufferedReader(io.BytesIO(data))
        ) as stream:
            yield limits.read_lines(stream, MAX_LINE_LENGTH, MAX_LINES)
    except OSError as error:
        raise UsageError(f"cannot read {source}: {error.strerror}") from error


def parse_records(lines: Iterable[str], source: str) -> list[Record]:
    """Every record must be usable: passing over a bad one could turn a failure into a pass."""
    try:
        records = list(_records(lines))
    except _Malformed as error:
        raise UsageError(f"{source}, {error}") from error
    if not records:
        raise UsageError(f"{source} holds no usable record")
    return records


def _records(lines: Iterable[str]) -> Iterator[Record]:
    room = MAX_MESSAGES_BYTES
    for position, entries in enumerate(_group(lines)):
        if position == MAX_RECORDS:
            raise limits.TooLarge(f"it is over the limit of {MAX_RECORDS:,} records")
        record = _record(entries, position)
        room -= len(record.job_record[1])
        if room < 0:
            limit = limits.size_text(MAX_MESSAGES_BYTES)
            raise limits.TooLarge(f"its messages together are over the limit of {limit}")
        yield record
        if invalid := {_INVALID[name]: entries[name] for name in _INVALID if name in entries}:
            yield _record(_rejection(entries, invalid), position)


def _rejection(entries: Mapping[str, _Entry], invalid: Mapping[str, _Entry]) -> dict[str, _Entry]:
    """The record of an invalid ciphertext, under the keys of the one that holds it."""
    line = min(entry.line for entry in invalid.values())
    keys = {name: entries[name] for name in _OPENING_FIELDS if name in entries}
    return {**keys, **invalid, "rejected": _Entry(line, "1"), "case": _Entry(line, "ct_n")}


def _group(lines: Iterable[str]) -> Iterator[dict[str, _Entry]]:
    """Split lines into records. Blank lines are only a hint, as editors both drop and add them."""
    entries: dict[str, _Entry] = {}
    after_blank = False
    for number, raw_line in enumerate(lines, start=1):
        line = raw_line.strip()
        if not line or _IGNORED_LINE.fullmatch(line):
            after_blank = True
            continue
        field, value = _split(line, number)
        opens = field in _OPENING_FIELDS
        if field == "note" and field in entries and "seed" not in entries:
            joined = f"{entries[field].text}; {value}"
            entries[field] = _Entry(entries[field].line, joined[:MAX_NOTE_LENGTH])
            continue
        if field in entries and not (opens or after_blank):
            raise _Malformed(number, f"{field} is given twice in one record")
        if field in entries or (opens and after_blank and _is_complete(entries)):
            yield entries
            entries = {}
        entries[field] = _Entry(number, value)
        after_blank = False
    if entries:
        yield entries


def _is_complete(entries: Mapping[str, _Entry]) -> bool:
    answers = _answers(entries)
    if not entries.keys().isdisjoint(("seed", *random_bytes.KEY_FIELDS)):
        return bool(answers)
    return {"ct", "ss"} <= answers and not entries.keys().isdisjoint(("scheme", "case", "rejected"))


def _answers(entries: Mapping[str, _Entry]) -> set[str]:
    return {field.removesuffix(_DIGEST) for field in entries} & set(ANSWERS)


def _split(line: str, number: int) -> tuple[str, str]:
    name, equals, value = line.partition("=")
    field = name.strip().lower()
    field = _ALIASES.get(field, field)
    if line.startswith("{"):
        raise _Malformed(
            number, "this is JSON, which only --kat reads, and only with no text before it"
        )
    if not equals:
        raise _Malformed(number, f"expected FIELD = VALUE or a # comment, found {quote(line)}")
    if field not in _FIELDS:
        # The digests would crowd the list, so they are offered only for a name like theirs.
        known = [each for each in _FIELDS if "sha" in field or not each.endswith(_DIGEST)]
        raise _Malformed(number, f"unknown field {quote(field)}; {suggestion(field, known)}")
    text = value if field == "note" else value.partition("#")[0]
    return field, (text[:MAX_NOTE_LENGTH] if field in ("note", "scheme", "case") else text).strip()


def _record(entries: Mapping[str, _Entry], position: int) -> Record:
    line = min(entry.line for entry in entries.values())
    values = {field: _hex(entries[field], field) for field in _BYTE_FIELDS if field in entries}
    digests = {
        field: _hex(entries[field + _DIGEST], field + _DIGEST, hashlib.sha256().digest_size)
        for field in _BYTE_FIELDS
        if field + _DIGEST in entries
    }
    if "ctx" in entries and entries["ctx"].text:
        raise _Malformed(entries["ctx"].line, "ctx must be empty, as crypto_sign takes no context")
    given = _random_bytes(entries, values, line)
    # A record with keys but no seed has lost a line, and must not pass for a decapsulation.
    decapsulates = "rejected" in entries or (
        not given
        and entries.keys().isdisjoint(("seed", "seed" + _DIGEST))
        and _answers(entries) == {"ct", "ss"}
    )
    if given:
        values["seed"] = bytes(SEED_BYTES)
        digests.pop("seed", None)
        if given.keys_alone:
            values.setdefault("msg", b"")
    elif decapsulates and "seed" not in digests:
        values.setdefault("seed", NIST_FIRST_SEED)
    seed, message = _inputs(entries, values, digests, line)
    if decapsulates:
        message = CIPHERTEXT_TAG + _given_ciphertext(entries, values, line)

    # A request file has the answers' names with nothing after them.
    values = {field: values[field] for field in ANSWERS if values.get(field)}
    digests = {field: digests[field] for field in ANSWERS if field in digests}
    if not values and not digests:
        raise _Malformed(line, "not a usable record: it has no pk, sk, sm, ct or ss to compare")
    for field in ANSWERS:
        if field in entries and field not in values and field not in digests:
            raise _Malformed(entries[field].line, f"{field} has no value")
    smlen = _decimal(entries, "smlen")
    if smlen is not None and "sm" not in values and "sm" not in digests:
        raise _Malformed(entries["smlen"].line, "smlen has no sm after it; is the file cut short?")

    lengths = {field: len(value) for field, value in values.items()}
    for field, length in lengths.items():
        if length > MAX_KEPT_BYTES:
            digest = hashlib.sha256(values.pop(field)).digest()
            if digests.setdefault(field, digest) != digest:
                raise _not_its_digest(entries, field)

    count = _decimal(entries, "count")
    notes = "".join(f": {entries[field].text}" for field in ("case", "note") if field in entries)
    name = f"record {position if count is None else count} (line {line}{notes})"
    scheme, rejected = _scheme(entries), _rejected(entries)
    return Record(
        name, seed, message, values, digests, lengths, smlen, scheme, decapsulates, rejected, given
    )


def _random_bytes(
    entries: Mapping[str, _Entry], values: Mapping[str, bytes], line: int
) -> RandomBytes | None:
    fields = {name: _hex(entries[name], name) for name in random_bytes.FIELDS if name in entries}
    if fields.keys().isdisjoint(random_bytes.KEY_FIELDS):
        if len(values.get("seed", b"")) in random_bytes.SEED_LENGTHS:
            fields = {"seed": values["seed"], **fields}
        elif fields:
            problem = f"it gives {', '.join(fields)}, but no random bytes for key generation"
            raise _Malformed(line, f"not a usable record: {problem}")
        else:
            return None
    answers = _answers(entries)
    goes_on = not fields.keys().isdisjoint(random_bytes.LATER_FIELDS)
    encapsulates = not answers.isdisjoint(("ct", "ss")) and "rejected" not in entries
    if encapsulates and not goes_on and values.get("msg"):
        fields["msg"] = values["msg"]  # Some files of ML-KEM call m so.
    return RandomBytes(fields, keys_alone=not goes_on and answers <= {"pk", "sk"})


def _given_ciphertext(
    entries: Mapping[str, _Entry], values: Mapping[str, bytes], line: int
) -> bytes:
    if not values.get("ct"):
        raise _Malformed(line, "not a usable record: a decapsulation needs ct in full")
    if "ss" not in _answers(entries):
        raise _Malformed(line, "not a usable record: its ct has no ss; is the file cut short?")
    return values["ct"]


def _scheme(entries: Mapping[str, _Entry]) -> str | None:
    if "scheme" not in entries:
        return None
    if not entries["scheme"].text:
        raise _Malformed(entries["scheme"].line, "scheme has no value")
    return entries["scheme"].text


def _rejected(entries: Mapping[str, _Entry]) -> bool:
    entry = entries.get("rejected")
    if entry and entry.text not in ("0", "1"):
        raise _Malformed(entry.line, f"rejected must be 0 or 1, not {quote(entry.text)}")
    return entry is not None and entry.text == "1"


def _not_its_digest(entries: Mapping[str, _Entry], field: str) -> _Malformed:
    return _Malformed(entries[field + _DIGEST].line, f"this is not the digest of {field}")


def _inputs(
    entries: Mapping[str, _Entry],
    values: Mapping[str, bytes],
    digests: Mapping[str, bytes],
    line: int,
) -> tuple[bytes, bytes]:
    """The seed and the message, which the firmware needs in full."""
    mlen = _decimal(entries, "mlen")
    inputs = dict(values)
    if mlen == 0 and inputs.get("msg", b"") in (b"", b"\0"):
        inputs["msg"] = b""  # NIST's tools write an empty string as 00.
    if any(field in entries or field in digests for field in ("ct", "ss", "m", "enc_coins")):
        inputs.setdefault("msg", b"")  # A KEM takes none.
    for field in ("seed", "msg"):
        if field not in inputs:
            digest = "; an input cannot be given by its digest alone" if field in digests else ""
            raise _Malformed(line, f"not a usable record: it has no {field}{digest}")
        if field in digests and digests[field] != hashlib.sha256(inputs[field]).digest():
            raise _not_its_digest(entries, field)
    seed, message = inputs["seed"], inputs["msg"]
    if len(seed) != SEED_BYTES:
        raise _Malformed(entries["seed"].line, f"seed has {len(seed)} bytes, not {SEED_BYTES}")
    if mlen not in (None, len(message)):
        raise _Malformed(entries["mlen"].line, f"mlen is {mlen}, but msg has {len(message)} bytes")
    return seed, message


def _hex(entry: _Entry, field: str, length: int | None = None) -> bytes:
    value = _unhex(entry, field)
    if length not in (None, len(value)):
        raise _Malformed(entry.line, f"{field} has {len(value)} bytes, not {length}")
    return value


def _unhex(entry: _Entry, field: str) -> bytes:
    with contextlib.suppress(ValueError):
        return bytes.fromhex(entry.text)  # One pass, for a key of megabytes.
    digits = "".join(entry.text.split()).lower().removeprefix("0x")
    if stray := re.search(r"[^0-9a-f]", digits):
        raise _Malformed(entry.line, f"{field} is not hex: it holds {quote(stray[0])}")
    if len(digits) % 2:
        raise _Malformed(entry.line, f"{field} has an odd number of hex digits")
    return bytes.fromhex(digits)


def _decimal(entries: Mapping[str, _Entry], field: str) -> int | None:
    if field not in entries:
        return None
    entry = entries[field]
    if not re.fullmatch(r"[0-9]{1,18}", entry.text):
        raise _Malformed(entry.line, f"{field} must be a whole number, not {quote(entry.text)}")
    return int(entry.text)
