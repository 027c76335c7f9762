"""Tables and TOML as people save them, and as accidents leave them."""

import gzip
import lzma
import random
import unicodedata
from contextlib import suppress

import pytest

import lmseg
from lmseg import LmsegError
from lmseg.evaluation.spelling_report import evaluate_spelling
from lmseg.formats.corpus import read_corpus
from lmseg.formats.shapes import misfit
from lmseg.formats.tagged import read_tagged
from lmseg.formats.toml import read_toml
from lmseg.morphology import rulebook
from lmseg.segmenter.fixes import read_fixes
from lmseg.training.recipe import read_recipe

GOLD = "بقلم\tب+قلم\tADP+NOUN\nأحمر\tأحمر\tADJ\n"
PAIRS = "ذهب\tذهب\nالى\tإلى\nأهله\tأهله\n"
BLANK = "\t_" * 6
ROWS = ["1-2\tبقلم\t_\t_", "1\tب\t_\tADP", "2\tقلم\t_\tNOUN", "3\tأحمر\t_\tADJ"]
CONLLU = "# text = بقلم أحمر\n" + "".join(f"{row}{BLANK}\n" for row in ROWS)


def corrections(path):
    return evaluate_spelling(str, lambda text: text.replace("الى", "إلى"), path)["corrections"]


@pytest.mark.parametrize(
    "content",
    [
        GOLD,
        "Tags\tSegments\tWord\nADP+NOUN\tب+قلم\tبقلم\nADJ\tأحمر\tأحمر\n",
        "id\ttoken\tpos\tsegmentation\n1\tبقلم\tADP+NOUN\tب+قلم\n2\tأحمر\tADJ\tأحمر\n",
        "word\tmy cuts\tmy labels\n" + GOLD,
        CONLLU.replace("\t", " \t "),
    ],
)
def test_a_header_says_which_column_is_which(write, content):
    (words,) = read_tagged(write("gold", content))
    assert [word[:3] for word in words] == [
        ("بقلم", ("ب", "قلم"), ("ADP", "NOUN")),
        ("أحمر", ("أحمر",), ("ADJ",)),
    ]


def test_a_column_of_notes_is_not_taken_for_tags(write):
    (words,) = read_tagged(write("gold", "word\ttag\tnote\nبقلم\tnom-de\u0301fini\tcheck\n"))
    assert words[0].tags == ("nom-défini",)


def test_a_lexicon_with_its_columns_swapped(write):
    assert lmseg.load(lexicon=write("fixes", "segments\tword\nو+زير\tوزير\n")).decode("وزير") == "و# زير"


@pytest.mark.parametrize(
    "content",
    [
        unicodedata.normalize("NFD", PAIRS),
        "corrected\twritten\nذهب\tذهب\nإلى\tالى\nأهله\tأهله",
        "# mine\n" + PAIRS,
    ],
)
def test_corrections_as_people_save_them(write, content):
    scores = corrections(write("pairs", content))
    assert (scores["words"], scores["errors"], scores["recall"]) == (3, 1, 1)


def test_a_title_does_not_turn_corrections_into_running_text(write):
    with pytest.raises(LmsegError, match="line 1: expected a word, a tab"):
        corrections(write("pairs", "Essays\n\n" + PAIRS))


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("read", "content"), [(lambda path: list(read_corpus(path)), GOLD), (corrections, PAIRS)]
)
def test_csv_is_not_taken_for_running_text(write, read, content, separator):
    with pytest.raises(LmsegError, match=f"line 1: the columns are separated by '{separator}'"):
        read(write("table", content.replace("\t", separator)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a = 1\nb =\u00a0"x"', "line 2.*NO-BREAK SPACE"),
        ('a = "ال"\u200f', "RIGHT-TO-LEFT MARK"),
        ("a = “x”", "LEFT DOUBLE QUOTATION MARK"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("a = " + "1" * 5000, "not valid TOML"),
    ],
    ids=range(5),
)
def test_what_breaks_toml_is_named(write, content, message):
    with pytest.raises(LmsegError, match=message):
        read_toml(write("rules.toml", content))


@pytest.mark.parametrize(
    ("value", "problem"),
    [
        ({"size": 1, "pairs": [["a", "b"]]}, ""),
        ({"size": True}, "size is True. Make it a number."),
        ({"size": float("nan")}, "size is nan. Make it a number."),
        ({"size": 1, "pairs": [["a"]]}, "pairs is [['a']]. Make it a list of lists of 2 texts."),
        ({"sise": 1}, "unknown key 'sise'. Use one of: pairs, size."),
        ({}, "size is missing. Add it."),
    ],
)
def test_shapes(value, problem):
    assert misfit(value, {"size": float, "pairs?": [(str, str)]}) == problem


def damaged(data, chance):
    start, end = sorted(chance.randrange(len(data) + 1) for _ in range(2))
    extra = chance.choice(
        [b"\t", b"\n", b"+", b'"', b"-", b"=", b"|", b"0", b"9" * 30, b"\xff", b"\0", b"[]"]
    )
    return chance.choice(
        [
            data[:start],
            data[:start] + data[end:],
            data[:end] + data[start:],
            data[:start] + extra + data[start:],
        ]
    )


READERS = {
    "tsv": (GOLD, lambda path, _: read_tagged(path)),
    "conllu": (CONLLU, lambda path, _: read_tagged(path)),
    "marked": ("ب# قلم +ه C++\n", lambda path, _: list(read_corpus(path))),
    "slashed": ("قلم/NOUN|Case=Nom 1/2/NUM\n", lambda path, _: read_tagged(path)),
    "corrections": (PAIRS, lambda path, _: evaluate_spelling(str, str, path)),
    "lexicon": (
        "word\tsegments\nوزير\tو+زير\n",
        lambda path, engine: read_fixes(path, engine.segmenter.grammar, [engine.viewer().printer] * 2),
    ),
    "rules": (
        '[scheme.x]\nlike = "d1"\nalso_whole = ["ل# قد"]\n'
        '[prefix.x]\nform = "ع"\nkind = "x"\nslot = 5\nhosts = ["noun"]',
        lambda path, engine: rulebook.from_storage(engine.segmenter.about["rules"], path),
    ),
    "recipe": (
        '[settings]\nepochs = 1\n[[corpus]]\npath = "."\nweight = 0.5\n',
        lambda path, _: read_recipe(path),
    ),
}


@pytest.mark.parametrize("kind", READERS)
def test_a_damaged_file_is_read_or_refused(engine, write, kind):
    (content, read), chance = READERS[kind], random.Random(kind)
    read(write("file", content), engine)
    for _ in range(200):
        pack = chance.choice([bytes, bytes, bytes, gzip.compress, lambda data: lzma.compress(data, preset=0)])
        with suppress(LmsegError):
            read(write("file", damaged(pack(content.encode()), chance)), engine)
