import json
import random
import re

import pytest
from nltk.metrics.scores import f_measure, precision, recall

import lmseg
from lmseg.evaluation.sentences import evaluate_sentences, read_unpunctuated, score_flags

WORDS = "الباب القلم البيت المدرسة كتاب جديد في من على الطالب كبير الماء"


def made_up(seed, count):
    """Text with habits that no real text has: a comma follows تفاحة, and a full stop precedes برتقالة."""
    pick = random.Random(seed).choices

    def some():
        return " ".join(pick(WORDS.split(), k=pick(range(2, 9))[0]))

    return " ".join(f"برتقالة {some()} تفاحة، {some()}." for _ in range(count))


def f1(model, path, **options):
    return evaluate_sentences(lmseg.load(model), path, unpunctuated=True, **options)["f1"]


def test_training_learns_both_levels_and_repeats_exactly(run, write, tmp_path, files_of):
    text, test = write("train.txt", made_up(0, 600)), write("test.txt", made_up(1, 50))
    run("train", "sentences", text, "-o", tmp_path / "a")
    run(
        "train",
        "sentences",
        write("copy/train.txt", text.read_text("utf-8").encode("utf-16")),
        "-o",
        tmp_path / "b",
    )
    assert files_of(tmp_path / "a") == files_of(tmp_path / "b")
    assert f1(tmp_path / "a", test) > 0.97
    assert f1(tmp_path / "a", test, level="sentence", threshold=0.5) > 0.97


def test_tuning_adds_to_what_the_model_knows(run, write, tmp_path):
    test = write("test.txt", made_up(1, 50))
    run("train", "sentences", write("talk.txt", made_up(0, 300)), "--tune", "-o", tmp_path / "m")
    assert f1(tmp_path / "m", test) > 0.9 > 0.5 > f1(None, test)
    tuned = lmseg.load(tmp_path / "m")
    assert (
        tuned.sentences("وصل القطار إلى المحطة ولكن أحدا لم ينزل منه", unpunctuated=True)[1].text[:4]
        == "ولكن"
    )
    assert tuned.model.part("sentences").about["sources"][-1]["use"] == "tuning"


@pytest.mark.parametrize("text", ["وصل القطار، ونزل الركاب.\nهل تأخر؟ لا.\n", "لا."])
def test_a_tiny_corpus_trains(run, write, tmp_path, small_model, text):
    run("train", "sentences", write("tiny.txt", text), "--model", small_model, "-o", tmp_path / "m")
    assert lmseg.load(tmp_path / "m").sentences("وصل القطار", unpunctuated=True)[-1].end == 10


@pytest.mark.parametrize("text", ["", "وصل القطار ونزل الركاب"])
def test_text_with_no_marks_is_refused(run, write, tmp_path, text):
    message = run("train", "sentences", write("bare.txt", text), "-o", tmp_path / "m", status=1).err
    assert "bare.txt: no punctuation" in message
    assert not (tmp_path / "m").exists()


def test_only_marks_are_gold_boundaries(engine, write):
    path = write("gold.txt", "قال د. علي: «بلغ 3.5» و زاد\nاليوم. نعم\n\nلا، أبدا")
    first, second = read_unpunctuated(engine, path)
    assert first.words == re.findall(r"[\w.]*\w", "قال د علي بلغ 3.5 و زاد اليوم نعم")
    assert [word for word, flag in zip(*first, strict=False) if flag] == ["علي", "اليوم"]
    assert second == (["لا", "أبدا"], [True])
    assert [sum(each.flags) for each in read_unpunctuated(engine, path, "sentence")] == [1, 0]


def test_scores_agree_with_nltk():
    generator = random.Random(0)
    gold, found = ([generator.random() < share for _ in range(999)] for share in (0.2, 0.4))
    sets = [{place for place, flag in enumerate(flags) if flag} for flags in (gold, found)]
    scores = score_flags(gold, found)
    expected = [measure(*sets) for measure in (precision, recall, f_measure)]
    assert [scores[name] for name in ("precision", "recall", "f1")] == pytest.approx(expected)
    assert scores["interval"][0] < scores["f1"] < scores["interval"][1]


def test_evaluate_counts_missed_and_extra_boundaries(run, write):
    gold = write("gold.txt", "عنوان\nوصل القطار.\nنزل.وخرج. ثم عاد.\n\nباب.")
    result = json.loads(run("evaluate", "sentences", gold, "--json").out)
    assert (result["precision"], result["recall"]) == (1 / 3, 1 / 2)
    assert [error["kind"] for error in result["errors"]] == ["missed", "extra"]
    assert "one.txt: no boundaries" in run("evaluate", "sentences", write("one.txt", "باب."), status=1).err


@pytest.mark.parametrize(
    ("name", "options", "least"),
    [("eval/news-commentary", {}, 0.985), ("speech/ted-dev", {"unpunctuated": True}, 0.59)],
)
def test_accuracy(engine, data, name, options, least):
    assert evaluate_sentences(engine, data / f"{name}.txt.xz", **options)["f1"] > least
