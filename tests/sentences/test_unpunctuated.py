import json
import math
import pickle
import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg
from lmseg.sentences.detector import USUAL, spread, unpacked
from lmseg.sentences.machine import Machine
from lmseg.sentences.styles import Styles
from lmseg.sentences.templates import EMBEDDED
from lmseg.sentences.transcript import Transcript
from lmseg.sentences.types import WordTypes

# Written for these tests.
TALK = (
    "وصلت إلى المدينة في الصباح الباكر ولم أجد أحدا في المحطة لكنني قررت أن أنتظر هل تعرفون ماذا حدث بعد ذلك"
)


def cut(engine, text, **options):
    return [each.text for each in engine.sentences(text, unpunctuated=True, **options)]


def chances(engine, text, **options):
    return [each.probability for each in engine.sentences(text, unpunctuated=True, threshold=0, **options)]


@pytest.fixture(scope="module")
def long_talk(sentences):
    words = re.findall(r"\w+", " ".join([*sentences, TALK]))
    return " ".join(random.Random(0).choices(words, k=40_000))


def test_clauses_are_found(engine):
    starts = [part.split()[0] for part in cut(engine, TALK)]
    assert {"ولم", "لكنني", "هل"} <= set(starts)
    assert len(starts) <= 6


def test_the_threshold_picks_among_the_probabilities(engine):
    every = engine.sentences(TALK, unpunctuated=True, threshold=0)
    assert [each.text for each in every] == TALK.split()
    for threshold in (0.05, 0.5, 1):
        found = engine.sentences(TALK, unpunctuated=True, threshold=threshold)
        assert [s[2:] for s in found] == [s[2:] for s in every if s.probability >= threshold]


def test_a_stop_is_less_likely_than_any_mark(engine):
    pairs = list(zip(chances(engine, TALK, level="sentence"), chances(engine, TALK), strict=True))
    assert all(0 < stop < mark < 1 for stop, mark in pairs[:-1])


def test_spelling_and_spacing_change_nothing(engine):
    loose = TALK.replace("أ", "ا").replace("إلى", "الي").replace("ولم", "و لم").replace("وصلت", "وَصَلْتُ")
    assert chances(engine, loose) == chances(engine, TALK)


def test_lines_are_joined_but_not_paragraphs(engine):
    assert chances(engine, TALK.replace(" ", "\r\n")) == chances(engine, TALK)
    assert chances(engine, f"{TALK}\n \n{TALK}") == chances(engine, TALK) * 2
    assert chances(engine, f"{TALK}\n{TALK}", join_lines=False) == chances(engine, TALK) * 2


def test_marks_that_are_there_decide(engine):
    text = "قال د. علي في، «المدينة (الكبيرة)». في"
    assert cut(engine, text, threshold=1) == ["قال د. علي في،", "«المدينة (الكبيرة)».", "في"]
    assert cut(engine, text, threshold=1, level="sentence") == [text[:-3], "في"]
    assert cut(engine, "سنة 2015م -LRB- ضحك -RRB- نعم", threshold=0) == [
        "سنة",
        "2015م",
        "-LRB- ضحك -RRB-",
        "نعم",
    ]


@given(
    st.lists(
        st.sampled_from(
            [*'.؟،"«()•- \n\r\u200f\u064e\u0640', "و", "د", "باب", "ﻷ", "1", "x", " ", "\U0001f600"]
        )
    ),
    st.sampled_from([{}, {"unpunctuated": True}, {"unpunctuated": True, "threshold": 0}]),
    st.booleans(),
)
def test_nothing_is_lost_or_changed(engine, parts, options, join_lines):
    text = "".join(parts)
    found = engine.sentences(text, join_lines=join_lines, **options)
    assert all(each.text == text[each.start : each.end] == each.text.strip() != "" for each in found)
    assert "".join("".join(each.text for each in found).split()) == "".join(text.split())


def test_windows_change_nothing(engine, long_talk, run):
    from lmseg.sentences.engine import Cutting

    found = engine.sentences(long_talk, unpunctuated=True)
    assert [each[2:] for each in found] == engine.cuts(Cutting.of(True), long_talk)
    printed = run("sentences", "--unpunctuated", "--jobs", 2, text=long_talk.replace(" ", "\n", 20_000)).out
    assert printed.splitlines() == [each.text for each in found]


def test_the_machine_agrees_with_its_formula(engine):
    """With the template weights at zero, the log odds are a sum over pairs that numpy can check."""
    part = engine.model.part("sentences")
    arrays = unpacked(part)
    vector = np.random.default_rng(0).uniform(-0.05, 0.05, 32).astype(np.float32)
    arrays |= {"weights": np.zeros(64, np.float32), "vectors": vector, "biases": 0 * arrays["biases"]}
    types = WordTypes(engine.segmenter, part.about["probes"], arrays)
    read = Transcript(engine.new_splitter(), types)
    read.read(TALK, [], True)
    rows = read.rows.data
    found = Machine(types, arrays).probabilities(rows, Styles(types, arrays["genres"]).find(rows).data, False)
    odds = (arrays["pairs"].reshape(28, 16) * vector[:16] * vector[16:] * len(EMBEDDED) ** 2).sum()
    assert found[0] == pytest.approx(1 / (1 + math.exp(-odds)), rel=1e-4)


def test_likely_boundaries_side_by_side_weaken_each_other():
    chances = np.array([0.6, 0.6, *[USUAL] * 4, 0.6, 1])
    found = spread(chances, chances < 1)
    assert found[0] == pytest.approx(found[1])
    assert found[1] < found[6] == pytest.approx(0.6)


def test_a_notebook_shows_a_row_for_each_sentence(engine):
    cells = re.findall("<bdi>(.*?)</bdi>", engine.sentences("هل 1<2؟ نعم.")._repr_html_())
    assert cells == ["Sentence", "Probability", "هل 1&lt;2؟", "1.00", "نعم.", "1.00"]


def test_an_engine_in_use_pickles(engine):
    assert cut(engine, TALK) == cut(pickle.loads(pickle.dumps(engine)), TALK)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 0.5}, "only to unpunctuated"),
        ({"unpunctuated": True, "level": "word"}, "No level"),
        ({"unpunctuated": True, "threshold": math.nan}, "from 0 to 1"),
    ],
)
def test_bad_options(engine, options, message):
    with pytest.raises(lmseg.LmsegError, match=message):
        engine.sentences(TALK, **options)


def test_the_command_prints_text_and_offsets(run, write):
    text = "\n\nعنوان\r\n\r\n\r\n وصل القطار.ونزل\r\nالركاب. لا"
    assert (
        run("sentences", write("in", text.encode("utf-16"))).out
        == "عنوان\n\nوصل القطار.\nونزل\nالركاب.\nلا\n"
    )
    assert run("sentences", "--join-lines", text=text).out == "عنوان\n\nوصل القطار.\nونزل الركاب.\nلا\n"
    records = map(
        json.loads, run("sentences", "--join-lines", "--format", "jsonl", text=text).out.splitlines()
    )
    places = [(record["line"], record["start"], record["end"]) for record in records]
    assert places == [(3, 0, 5), (6, 1, 12), (6, 12, 24), (7, 8, 10)]


def test_a_model_with_no_part_says_what_to_do(run, small_model):
    assert "lmseg train sentences" in run("sentences", "--unpunctuated", "--model", small_model, status=1).err


def test_the_bundled_part_is_small(engine):
    assert sum(path.stat().st_size for path in engine.model.folder.glob("sentences-*")) <= 4_500_000
