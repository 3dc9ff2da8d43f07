"""Reading ACVP files: as users save them, damaged, and with tests that cannot be run."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mupq.base.errors import UsageError
from mupq.vectors.acvp.cases import LeftOut
from mupq.vectors.acvp.reader import parse_acvp
from mupq.vectors.given import read_given
from support.acvp import ToyKem, ToySigner, kem_files, numbered, signature_files, text_of
from support.toys import answers, rsp

TEXTS = {
    mode: text_of(document)
    for mode, document in (signature_files(ToySigner()) | kem_files(ToyKem())).items()
}


def parse(document):
    return parse_acvp([json.dumps(document)], "file")


def changed(mode, number, /, **members):
    document = json.loads(TEXTS[mode])
    numbered(document, number).update(members)
    return document


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\n\n  {text}\n\n".encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
        lambda text: f'[{{"acvVersion": "1.0"}}, {text}]'.encode(),
        lambda text: f'[\n{{"acvVersion": "1.0"}},\n{text}\n]'.encode(),
    ],
)
def test_how_the_file_was_saved_makes_no_difference(tmp_path, saved):
    path = tmp_path / "vectors"
    path.write_bytes(saved(TEXTS["sigVer"]))
    assert read_given(path).groups == parse(json.loads(TEXTS["sigVer"])).groups


def test_a_heading_in_brackets_does_not_make_a_file_json(tmp_path):
    path = tmp_path / "vectors"
    path.write_text("\n[toy]\n" + rsp([answers(1), answers(2)]))
    assert len(read_given(path)) == 2


@pytest.mark.parametrize(
    ("mode", "number", "answer"),
    [
        ("keyGen", 1, "dk"),
        ("encapDecap", 1, "c"),
        ("encapDecap", 3, "k"),
        ("encapDecap", 5, "testPassed"),
        ("sigGen", 36, "signature"),
        ("sigVer", 3, "testPassed"),
    ],
)
def test_a_missing_answer_says_which_file_to_give(mode, number, answer):
    with pytest.raises(UsageError, match=f"tcId {number}: it has no {answer}.*internalProjection"):
        parse(changed(mode, number, **{answer: None}))


def test_so_does_a_file_of_answers_alone():
    groups = [{"tgId": 1, "tests": [{"tcId": 1, "testPassed": True}]}]
    with pytest.raises(UsageError, match=r"no parameterSet.*internalProjection"):
        parse({"algorithm": "ML-DSA", "mode": "sigVer", "testGroups": groups})


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        (changed("sigVer", 3, testPassed="false"), "testPassed must be true or false"),
        (changed("sigVer", 3, signature="ABC"), "tgId 1, tcId 3: signature must be pairs of hex"),
        (changed("sigVer", 3, pk=None), "tcId 3: it has no pk"),
        (changed("sigVer", 6, context="AB"), "it has a context"),
        (changed("sigGen", 19, rnd=None), "it has no rnd"),
        (changed("sigGen", 6, mu="AB"), "mu has 1 bytes instead of 64"),
        (changed("sigGen", 1, tcId=None), "entry 1 of tests: it has no tcId"),
        ({"algorithm": "ML-KEM", "mode": "keyGen", "testGroups": []}, "holds no test"),
        ({"algorithm": "SHA2-256", "testGroups": []}, "it tests 'SHA2-256', which is none of"),
        ([{"tcId": 1}], "no ACVP file"),
    ],
)
def test_a_damaged_file_is_refused(document, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse(document)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TEXTS["sigVer"][:-9], "damaged JSON.*line"),
        ('{"testPassed": true, "testPassed": false}', "'testPassed' is given twice"),
        ("[" * 100_000, "damaged JSON"),
    ],
    ids=["cut", "repeated", "nested"],
)
def test_damaged_json_is_refused(text, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse_acvp(text.splitlines(), "file")


@pytest.mark.parametrize(
    ("mode", "number", "members", "why"),
    [
        ("sigGen", 7, {"hashAlg": "SM3"}, "hashAlg 'SM3' is not supported"),
        ("sigGen", 1, {"preHash": "twice"}, "preHash 'twice' is not supported"),
        ("sigGen", 1, {"signatureInterface": "x"}, "signatureInterface 'x' is not supported"),
        ("sigGen", 1, {"messageLength": 1601}, "the message is no whole number of bytes"),
        ("encapDecap", 2, {"keyFormat": "seed"}, "keyFormat 'seed' is not supported"),
        ("encapDecap", 2, {"function": "wrap"}, "function 'wrap' is not supported"),
    ],
)
def test_an_unknown_kind_of_test_is_left_out_by_name(mode, number, members, why):
    groups = parse(changed(mode, number, **members)).groups
    left_out = [test for group in groups for test in group.tests if isinstance(test, LeftOut)]
    assert left_out == [LeftOut(number, why)]


@given(
    st.sampled_from(["encapDecap", "sigVer"]),
    st.integers(1, 8),
    st.sampled_from(["tcId", "testPassed", "function", "ek", "pk", "context", "mode", "algorithm"]),
    st.sampled_from([None, True, 1, 1.5, "", "AB", "\x1b", [], {}]),
)
def test_no_value_makes_the_reader_crash_or_lose_a_test(mode, number, name, value):
    try:
        groups = parse(changed(mode, number, **{name: value})).groups
    except UsageError as error:
        assert str(error).startswith("file") and str(error).isprintable()
    else:
        assert sum(len(group.tests) for group in groups) == TEXTS[mode].count('"tcId"')
