"""The writers against `json` and `conllu`, and against the views."""

import json
import unicodedata

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg
from lmseg.streams import Job
from lmseg.text.passages import PASSAGE

PARTS = [
    "وبقلمه", "للغة", "فكر", "وَبِالقَلَمِ", "بالـPDF", "اﻷرض", "3.5", ".", "؟", '"', "\\", ";", "%d", "\x00",
    "\x85", "\u2028", "\u200f", "\u064e", "e\u0301", "😀", " ", " ", "\t", "\n",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PARTS), max_size=25).map(lambda parts: "".join(parts) + "\n")


def printed(engine, text, layout, pretokenized=False):
    return b"".join(Job(engine, layout, pretokenized).lines(text, 1)).decode()


def as_json(word):
    morphemes = [each._asdict() for each in word.morphemes]
    return word._asdict() | {"morphemes": morphemes, "confidence": pytest.approx(word.confidence, abs=5.1e-5)}


@given(TEXTS, st.booleans())
def test_json_holds_the_views(engine, text, pretokenized):
    found = [json.loads(line) for line in printed(engine, text, "jsonl", pretokenized).splitlines()]
    assert found == [
        {"text": line, "words": list(map(as_json, engine.segment(line, pretokenized=pretokenized)))}
        for line in text.split("\n")[:-1]
    ]


@given(TEXTS)
def test_conllu_holds_the_views(engine, text):
    lines, found = text.split("\n"), []
    for sentence in conllu.parse(printed(engine, text, "conllu")):
        number = int(sentence.metadata["sent_id"].partition("-")[0])
        rows = [row for row in sentence if isinstance(row["id"], int)]
        assert [row["id"] for row in rows] == list(range(1, len(rows) + 1))
        found += [(number, *map(int, row["misc"]["TokenRange"].split(":"))) for row in rows]
        for row in sentence:
            start, end = map(int, row["misc"]["TokenRange"].split(":"))
            if "Confidence" in row["misc"]:
                assert row["form"] == unicodedata.normalize("NFC", lines[number - 1][start:end])
    assert found == [
        (number, piece.start, piece.end)
        for number, line in enumerate(lines, 1)
        for piece in engine.segment(line).morphemes
    ]


def test_a_line_of_several_passages_is_one_object(engine):
    line = "والباب " * (PASSAGE // 3)
    first, second = map(json.loads, printed(engine, f"{line}\nقلم\n", "jsonl").splitlines())
    assert (first["text"], second["words"][0]["start"]) == (line, 0)
    assert [word["start"] for word in first["words"]] == list(range(0, len(line), 7))


@given(TEXTS)
def test_pieces_are_the_morphemes(engine, text):
    wanted = [(each.form, each.start, each.end) for each in engine.segment(text).morphemes]
    assert list(zip(*engine.pieces(text), strict=True)) == wanted


def test_one_word_typed_in_two_scripts_keeps_each_spelling():
    engine = lmseg.load(buckwalter="in")
    for text in ("بقلمه", "bqlmh بقلمه", "بقلمه"):
        assert [word.text for word in engine.segment(text)] == text.split()
