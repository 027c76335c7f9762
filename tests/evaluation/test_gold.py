import json

import pytest

from lmseg.evaluation.gold import guess_scheme


def score(run, *arguments):
    return json.loads(run("evaluate", "segmenter", "--json", *arguments).out)


def test_words_with_punctuation_stuck_on_are_scored(run, write):
    result = score(run, write("gold.txt", 'ال# كتاب، جديد\n"وال# قلم" هنا.\n'))
    assert (result["words"], result["error"], result["no_candidate"]) == (4, 25, 1)


def test_a_schemes_own_markers_are_read(run, write):
    rules = write("rules/s.toml", '[scheme.s]\nlike = "atb"\nprefix_marker = "@@"\nsuffix_marker = "|"\n')
    gold = write("gold.txt", "و@@ قلم |ه ب@@ البيت\n")
    result = score(run, gold, "--rules", rules.parent, "--scheme", "s")
    assert (result["words"], result["error"]) == (2, 0)


def test_pieces_may_be_parted_by_spaces_only_in_a_table(run, write):
    assert score(run, write("gold.tsv", '"بقلمه"\t"ب قلم ه"\n'), "--scheme", "ud")["error"] == 0
    plain = write("gold.txt", "ب قلم ه\n")
    assert "TSV or CoNLL-U" in run("evaluate", "segmenter", plain, "--scheme", "ud", status=1).err


@pytest.mark.parametrize("scheme", ["lee", "farasa", "sos", "d1", "d2", "atb", "d3"])
def test_a_corpus_shows_its_scheme(engine, write, sentences, scheme):
    gold = engine.decode("\n".join([*sentences, "ذهبنا للمدرسة لأنها قريبة"]), scheme=scheme)
    assert guess_scheme(write("gold.txt", gold)) == scheme
