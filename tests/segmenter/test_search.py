"""The fast search against one that scores every path."""

import itertools
import math
from collections import defaultdict

import pytest

import lmseg
from lmseg.segmenter.morphemes import tokens_of

LINES = ["وعد بلدنا بها", "كتبت لي ، فله", "وقد", "فهم 12 له"]


def rivals(word):
    reading = word.best
    while reading is not None:
        yield reading
        reading = reading.rival


def every_path(engine, line):
    """Each path's score and printed words."""
    decoder = engine.new_decoder(prune=False)
    scorer, printer = decoder.scorer, engine.viewer().printer
    passage = decoder.look_up(line, [], False).detach()
    words = passage.words
    padded = [scorer.edge, *words, scorer.edge]
    for path in itertools.product(*map(rivals, words)):
        total, state = 0, scorer.lm.start
        for token in [*(t for r in path for t in tokens_of(r, decoder.grammar.alphabet)), "</s>"]:
            total += scorer.lm_weight * scorer.lm.score(state, scorer.lm.word_id(token))
            state = scorer.lm.state
        for at, reading in enumerate(path):
            if words[at].best.rival is not None:
                register = passage.register(at)
                total += reading.score + scorer.context(
                    words[at], reading, padded[at], padded[at + 2], register
                )
        yield total / scorer.nat, tuple(map(printer.text, path))


@pytest.fixture(scope="module", params=["full", "lm"])
def each_scorer(request):
    return lmseg.load(scheme="farasa", scorer=request.param)


@pytest.mark.parametrize("line", LINES)
def test_viterbi_and_nbest_match_exhaustive_search(each_scorer, line):
    best = {}
    for score, printed in sorted(every_path(each_scorer, line)):
        best[" ".join(printed)] = score
    expected = sorted(best.values(), reverse=True)[:6]
    found = each_scorer.nbest(line, 6)
    assert [score for score, _ in found] == pytest.approx(expected)
    assert [best[str(result)] for _, result in found] == pytest.approx(expected)
    assert best[str(each_scorer.segment(line))] == expected[0]


@pytest.mark.parametrize("line", LINES)
def test_probabilities_match_exhaustive_sums(each_scorer, line):
    paths = list(every_path(each_scorer, line))
    top = max(paths)[0]
    sums = defaultdict(float)
    for score, printed in paths:
        for key in [*enumerate(printed), "all"]:
            sums[key] += math.exp(score - top)
    viewer = each_scorer.viewer()
    passage = each_scorer.new_decoder(prune=False).decode(line, [], False, True)
    for token, reading in enumerate(passage.readings):
        expected = sums[token, viewer.printer.text(reading)] / sums["all"]
        assert viewer.probability(passage, token) == pytest.approx(expected, abs=1e-6)


def test_pruning_batching_and_the_cache_change_nothing(each_scorer, sentences):
    printer = each_scorer.viewer().printer
    exact, forgetful = each_scorer.new_decoder(prune=False), each_scorer.new_decoder()
    forgetful.capacity = 0
    together = str(each_scorer.segment("\n".join(sentences))).split("\n")
    assert each_scorer.decode("\n".join(sentences)).split("\n") == together
    for decoder in (exact, forgetful):
        assert [decoder.decode(line, [], False, False).render(printer) for line in sentences] == together


def test_the_filter_drops_unseen_affix_sequences(small_model):
    engine = lmseg.load(small_model, scorer="lm")
    assert str(engine.segment("بالكتاب")) == "ب# ال# كتاب"
    assert not any("fa" in each.rules for each in engine.explain("فالكتاب")[0].candidates)


def test_an_unknown_stem_costs_a_billionth(small_model):
    candidates = lmseg.load(small_model, scorer="lm").explain("والكتاب")[0].candidates
    assert [each.segmented for each in candidates if each.stem == "seed"] == ["و# ال# كتاب"]
    unknown = [each.weights for each in candidates if each.stem == "unknown"]
    assert unknown
    assert unknown == pytest.approx([math.log(1e-9)] * len(unknown))


def test_nbest_refuses_too_much(engine):
    with pytest.raises(lmseg.LmsegError, match="Ask for fewer"):
        engine.nbest("باب " * 1000, 1000)
