import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg
from lmseg.evaluation.report import evaluate_segmenter
from lmseg.evaluation.stems import evaluate_stems


@pytest.fixture(scope="module")
def stem():
    return lmseg.load().stem


@pytest.mark.parametrize(
    ("text", "options", "stems"),
    [
        ("وسيكتبونها للمعلمات.", {}, "كتب معلم ."),
        ("بأدائه مستواها إليه", {}, "أداء مستوى إلى"),
        ("بالـPDF C++ +قلم", {}, "PDF C++ + قلم"),
        ("وبسيارته يكتبون", {"scheme": "d3"}, "سيارة يكتبون"),
        ("إلى مستشفى بأسرته", {"scheme": "d3", "fold": True}, "الي مستشفي اسره"),
        ("في، البيت الذي لهم\nمن هنا\nو 12 كتابا!", {"drop_function_words": True}, "بيت\n\n12 كتاب"),
        ("سلم علي على الأم", {"search": True}, "سلم علي ام"),
    ],
)
def test_stems(stem, text, options, stems):
    found = stem(text, **options)
    assert str(found) == stems
    assert [each.form for each in found] == stems.split()


@pytest.mark.parametrize(
    ("text", "stems"),
    [
        ("كتابهم", "كتاب"),
        ("لهم", ""),
        ("هم طلاب", "طلاب"),
        ("هُمْ طلاب", "طلاب"),
        ("الهم", "هم"),
        ("همهم الوحيد", "هم وحيد"),
        ("هَمٌّ كبير", "هم كبير"),
        ("عاش في هم", "عاش هم"),
    ],
)
def test_the_noun_and_the_pronoun(stem, text, stems):
    assert str(stem(text, drop_function_words=True)) == stems
    assert [each.form for each in stem(text) if not each.function] == stems.split()


def test_offsets(stem):
    text = "x\n" * 40_000 + "قَرَأَ  بِكِتَابِهِ"
    found = stem(text)[-1]
    assert (found.text, found.form, text[found.start : found.end]) == ("كِتَابِ", "كتاب", "كِتَابِ")
    assert text[found.word_start : found.word_end] == "بِكِتَابِهِ"
    assert list(pickle.loads(pickle.dumps(stem("بيته")))) == list(stem("بيته"))


def test_stems_are_those_of_the_segmentation(engine, sentences):
    text = "\n".join(sentences)
    kinds = ("stem", "digits", "foreign", "punctuation")
    pieces = [piece for piece in engine.segment(text).morphemes if piece.kind in kinds]
    assert [(each.start, each.end) for each in engine.stem(text)] == [piece[3:] for piece in pieces]


@pytest.mark.parametrize("model", ["default", "open"])
def test_a_query_and_a_document_give_the_same_stems(model, sentences):
    engine = lmseg.load(model)
    text = " ".join([*sentences, "آلاف الأطفال أكملوا وَفَاةَ مَدْرَسَةٍ"])
    plain = text.translate(str.maketrans("أإآىة", "ااايه", "\u064d\u064e\u0652"))
    alone = [each.form for word in plain.split() for each in engine.stem(word, fold=True, context=False)]
    assert str(engine.stem(text, fold=True, context=False)).split() == alone


WORDS = ["هم", "في", "مدرسه", "وبيته", "ـ", "\u064e", " ", " ", "\n", "،", "x", "ﻷ"]


@given(st.lists(st.sampled_from(WORDS)).map("".join), st.booleans(), st.booleans(), st.booleans())
def test_text_and_views_agree(stem, text, drop, fold, context):
    found = stem(text, drop_function_words=drop, fold=fold, context=context)
    assert str(found).split() == [each.form for each in found]
    assert str(found).count("\n") == text.count("\n")
    assert all(text[each.start : each.end] == each.text for each in found)


def test_the_command(run, write):
    path = write("in.txt", "والكتب في مدرستهم\r\n\r\nإلى".encode("windows-1256"))
    options = [path, "--encoding", "windows-1256"]
    assert run("stem", *options, "--search", "--jobs", 2).out == "كتب مدرس\n\n\n"
    first = json.loads(run("stem", *options, "--format", "jsonl").out.splitlines()[0])
    assert [(each["form"], each["start"], each["function"]) for each in first["stems"]] == [
        ("كتب", 3, False), ("في", 7, True), ("مدرس", 10, False),
    ]  # fmt: skip
    assert run("stem", "--buckwalter", text="wAlktAb").out == "ktAb\n"


def test_evaluate(run, write):
    gold = write("gold.tsv", "والكتاب\tو+ال+كتاب\nوزير\tو+زير\nلهم\tل+هم\nقلمه\tقلم+ه\n")
    result = json.loads(run("evaluate", "stem", gold, "--scheme", "farasa", "--json").out)
    assert result["error"] == 25
    assert result["commonest_errors"] == [{"count": 1, "word": "وزير", "gold": "زير", "found": "وزير"}]


def test_stemming_is_as_accurate_as_segmenting(engine, data):
    gold = data / "gold/wikinews/dev.tsv"
    assert evaluate_stems(engine, gold)["error"] <= evaluate_segmenter(engine, gold)["error"]


def test_equal_texts_give_equal_results(engine):
    assert engine.stem("بيته") == engine.stem("بيته") != engine.stem("بيتها")
