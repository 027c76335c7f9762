import json
from collections import Counter

import pytest

import lmseg
from lmseg.evaluation.spelling import SETS, letter_pairs, letter_scores, score_corrections, score_untouched
from lmseg.evaluation.spelling_report import evaluate_spelling
from lmseg.spelling.part import Orthography
from lmseg.training.recipe import Raw, Recipe
from lmseg.training.spelling.trainer import train_spelling


def restorer(grammar, path):
    speller = Orthography(train_spelling(Recipe(raw=[Raw(str(path))]), grammar), grammar, {}).speller()
    return lambda text: [edit[2] for edit in speller.edits(text, [], True, 0)]


def test_two_lines_make_a_model_and_the_same_one_again(run, write, files_of, tmp_path):
    text = write("raw.txt", "زار إڤان مدينة ڤيرونة\nوعاد إلى بيته")
    for name in ("one", "two"):
        run("train", "spelling", text, "-o", tmp_path / name)
    assert files_of(tmp_path / "one") == files_of(tmp_path / "two")
    engine = lmseg.load(tmp_path / "one")
    assert str(engine.standardize("عاد اڤان الي ڤيرونه", all=True)) == "عاد إڤان إلى ڤيرونة"


@pytest.mark.parametrize("text", ["", "no Arabic", "كتب الولد الدرس"])
def test_text_with_nothing_to_teach_is_refused(run, write, tmp_path, text):
    done = run("train", "spelling", write("raw.txt", text), "-o", tmp_path / "model", status=1)
    assert "Nothing to train on" in done.err
    assert not (tmp_path / "model").exists()


def test_context_is_learnt(grammar, write):
    restore = restorer(grammar, write("raw.txt", "جلس على الكرسي\nجاء بن علي مسرعا\n" * 50))
    assert (restore("جلس علي الكرسي"), restore("جاء بن علي مسرعا")) == (["على"], [])


def test_careless_writers_are_outvoted_by_fewer_careful_ones(grammar, write):
    careful = "ذهب إلى البيت\n" * 2000 + "ذهب إلى أسوان\n" * 3 + "ذهب إلى البيت\n" * 2000
    restore = restorer(grammar, write("raw.txt", careful + "ذهب الى اسوان\n" * 50))
    assert restore("ذهب اسوان") == ["أسوان"]


def test_collapsing_touches_only_choices():
    assert SETS.collapse("أإآ على مدرسةٌ مدرسةالحي ىس") == "ااا علي مدرسهٌ مدرسةالحي ىس"


def test_letter_scores_worked_by_hand():
    pairs = letter_pairs("إن أن أن فيها", "أن أن أن فيها")
    assert pairs == Counter({("إ", "أ"): 1, ("أ", "أ"): 2, ("ا", "ا"): 1})
    scores = letter_scores(pairs)
    assert (scores["accuracy"], scores["macro_f1"]) == pytest.approx((3 / 4, (0 + 4 / 5 + 1) / 3))


def test_word_scores_worked_by_hand():
    def correct(text):
        return text.replace("الى", "إلى").replace("بيته", "بيتة")

    rows = [
        ("الى", "إلى"),
        ("مدرسه.", "مدرسة،"),
        ("بيته", "بيته"),
        ("الى", "وإلى"),
        ("انه", "أنه"),
        ("في", "في"),
    ]
    scores = score_corrections(correct, [rows])
    assert (scores["words"], scores["precision"], scores["recall"]) == pytest.approx((5, 1 / 2, 1 / 3))
    assert score_untouched(correct, ["في بيته 12", "من عمله"])["changed_per_1000"] == 250


def test_evaluate_tells_text_from_corrections(run, write):
    text, table = write("text.txt", "ذهب إلى المدرسة\n"), write("pairs.tsv", "ذهب\tذهب\nالى\tإلى\n")
    first, second = map(json.loads, run("evaluate", "spelling", text, table, "--json").out.splitlines())
    assert (first["collapsed"]["letters"], first["collapsed"]["accuracy"]) == (4, 1)
    assert (second["corrections"]["errors"], second["corrections"]["recall"]) == (1, 1)
    assert "macro-F1 1.0000" in run("evaluate", "spelling", text).out
    assert "line 2" in run("evaluate", "spelling", write("bad.tsv", "الى\tإلى\nفي\n"), status=1).err


def test_the_bundled_speller(engine, data):
    def scores(path, words=None):
        functions = (
            lambda text, every=every: str(engine.standardize(text, all=every)) for every in (True, False)
        )
        return evaluate_spelling(*functions, data / path, most_words=words)

    essays, books = scores("gold/zaebuc/dev.tsv"), scores("raw/hindawi-premodern.txt.xz", 50_000)
    assert essays["corrections"]["precision"] >= 0.99
    assert essays["corrections"]["recall"] >= 0.85
    assert books["untouched"]["changed_per_1000"] <= 1
    assert books["collapsed"]["accuracy"] >= 0.98
    assert sum(path.stat().st_size for path in engine.model.folder.glob("spelling-*")) <= 8_000_000
