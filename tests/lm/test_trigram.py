import math
import random

import pytest

import lmseg
from lmseg.lm.counts import NgramCounts
from lmseg.lm.estimate import SMOOTHINGS, estimate, with_unknown_stems
from lmseg.lm.tokens import UNIT, unpack
from lmseg.lm.trigram import Trigram


def steps(lm, words):
    state = lm.start
    for word in words:
        yield lm.score(state, lm.word_id(word)) / UNIT
        state = lm.state


def random_text(size):
    generator = random.Random(1)
    words = [f"w{number}" for number in range(60)]
    return [generator.choices(words, [1 / rank**1.5 for rank in range(1, 61)], k=6) for _ in range(size)]


def test_kneser_ney_by_hand():
    lm = Trigram(estimate(NgramCounts.of_sentences([["a", "b"], ["a", "c"]]), "kneser-ney"))
    # Distinct predecessors: a, b and c have 1, </s> has 2; <unk> and four classes get a half each.
    unigram = 1 / 7.5
    bigram = (1 - 0.6) / 2 + 0.6 * unigram
    trigram = (1 - 0.6) / 2 + 0.6 * bigram
    first = (2 - 1.0) / 2 + 0.5 * unigram
    assert [math.exp(score) for score in steps(lm, "ab")] == pytest.approx([first, trigram], rel=1e-3)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize(("size", "most"), [(1, 100), (400, 10_000), (400, 150)])
def test_probabilities_sum_to_one(smoothing, size, most):
    counts = with_unknown_stems(NgramCounts.of_sentences(random_text(size))).pruned(most)
    arrays = estimate(counts, smoothing)
    lm, words = Trigram(arrays), unpack(arrays["tokens"])
    for history in ([], ["w0"], ["w0", "w0"], ["w1", "w0"], ["w59", "new"]):
        total = sum(math.exp(list(steps(lm, [*history, word]))[-1]) for word in words)
        assert total == pytest.approx(1, abs=3e-3)


def test_deleted_interpolation_trusts_what_repeats():
    lm = Trigram(estimate(NgramCounts.of_sentences([list("abc"), list("dbe")] * 50), "deleted-interpolation"))
    assert math.exp(list(steps(lm, "abc"))[-1]) > 0.95
    assert math.exp(list(steps(lm, "abe"))[-1]) < 0.05


def test_counts_add_and_survive_storage():
    text = random_text(200)
    halves = NgramCounts.of_sentences(text[:80]).plus(NgramCounts.of_sentences(text[80:]))
    whole = estimate(NgramCounts.of_sentences(text), "kneser-ney")
    for counts in (halves, NgramCounts.of_model(whole)):
        again = estimate(counts, "kneser-ney")
        assert all((again[name] == whole[name]).all() for name in whole)


@pytest.fixture(scope="module")
def arpa(run, tmp_path_factory):
    pytest.importorskip("kenlm")
    path = tmp_path_factory.mktemp("lm") / "model.arpa"
    run("export", "arpa", "-o", path)
    return path


def test_kenlm_agrees_with_our_scores(arpa, engine, sentences):
    import kenlm

    theirs, ours = kenlm.Model(str(arpa)), engine.segmenter.features.vocabulary
    for line in sentences:
        words = [*(m for word in engine.explain(line) for m in word.candidates[0].morphemes), "ظظظ", "<num>"]
        expected = [score for score, _, _ in theirs.full_scores(" ".join(words))]
        found = [score / math.log(10) for score in steps(ours, [*words, "</s>"])]
        assert found == pytest.approx(expected, abs=1e-4)
        assert sum(found) == pytest.approx(sum(expected), abs=1e-4)


@pytest.mark.parametrize("scorer", ["full", "lm"])
def test_our_arpa_decodes_alike_through_kenlm(arpa, sentences, scorer):
    text = "\n".join(sentences)
    assert str(lmseg.load(lm=arpa, scorer=scorer).segment(text)) == str(
        lmseg.load(scorer=scorer).segment(text)
    )


def test_a_users_model_of_lee_text_decides(write):
    pytest.importorskip("kenlm")
    rows = "-2\t<unk>\t0\n-99\t<s>\t0\n-1\t</s>\t0\n-1\tو#\t0\n-1\tزير\t0\n"
    path = write(
        "mine.arpa",
        f"\\data\\\nngram 1=5\nngram 2=1\n\n\\1-grams:\n{rows}\n\\2-grams:\n-0.1\tو# زير\n\n\\end\\\n",
    )
    assert str(lmseg.load(lm=path, scorer="lm").segment("وزير")) == "و# زير"
    with pytest.raises(lmseg.LmsegError, match="KenLM cannot read"):
        lmseg.load(lm=write("bad.arpa", "no model\n"))
