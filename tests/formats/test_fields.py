import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmseg.formats.fields import Field, with_field

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('a"\\{},: \nب'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("text"), inner),
    max_leaves=5,
)
NAMES = st.sampled_from(["a", "out", "", "}", '"text":', "نص"])


@given(st.dictionaries(NAMES, VALUES), st.text(), st.sampled_from(["text", "out"]), st.booleans())
def test_only_the_field_changes(others, text, into, compact):
    record = dict(sorted({**others, "text": text}.items()))
    line = json.dumps(record, ensure_ascii=compact, separators=(",", ":") if compact else (" , ", " : "))
    (printed,) = with_field(str.upper, Field("text", into), line, 1)
    assert json.loads(printed) == record | {into: text.upper()}
    assert printed.count("\n") == 1


@pytest.mark.parametrize(
    ("job", "wanted"),
    [
        ("decode", "ال# مدرس +ه\\nب# قلم +ه"),
        ("tag", "المدرسه/NOUN\\nب/ADP قلم/NOUN ه/PRON"),
        ("stem", "مدرس\\nقلم"),
        ("standardize --all", "المدرسة\\nبقلمه"),
    ],
)
def test_each_command_keeps_the_rest_as_typed(run, job, wanted):
    text = '{"id":1.10,"big":1e999, "body": "%s","n":"\\u0628"}\n\n{"body":null}\n'
    given = (text % "المدرسه\\nبقلمه").replace("\n", "\r\n").encode("utf-8-sig")
    assert run(*job.split(), "--field", "body", text=given).out == text % wanted


def test_into_adds_a_field_and_half_a_pair_stays_escaped(run):
    printed = run("decode", "--field", "t", "--into", "s", "--jobs", "2", text='{"t": "\\ud83d والباب"}').out
    assert printed == '{"t": "\\ud83d والباب", "s": "\\ud83d و# ال# باب"}\n'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"t": "a"', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('["t"]', "not a JSON object"),
        ('{"text": "a"}', "no field is named 't'. Its fields: 'text'"),
        ('{"t": ["a"]}', "the field 't' is not a string"),
    ],
    ids=range(5),
)
def test_a_bad_record_names_its_line(run, write, tmp_path, line, message):
    path = write("in.jsonl", '{"t": ""}\n' + line)
    failed = run("decode", "--field", "t", path, "-o", tmp_path / "out", status=1)
    assert f"in.jsonl, line 2: {message}" in failed.err
    assert not (tmp_path / "out").exists()


def test_options_that_do_not_go_with_a_field(run):
    assert "no other format" in run("decode", "--field", "t", "--format", "conllu", status=2).err
    assert "needs --field" in run("tag", "--into", "t", status=2).err
