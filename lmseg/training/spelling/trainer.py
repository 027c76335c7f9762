"""Counts how careful text spells each word, then learns to guess other words, then to use context."""

from collections.abc import Callable, Iterator

import numpy as np

from lmseg.errors import LmsegError
from lmseg.formats.corpus import read_corpus
from lmseg.formats.reading import read_blocks
from lmseg.model.store import Part
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.spelling.forms import Reader
from lmseg.spelling.rules import Rules, default_rules
from lmseg.spelling.weights import STEPS, Weights
from lmseg.spelling.words import WordModel
from lmseg.training.raw import commonest, evidence_arrays
from lmseg.training.recipe import Recipe
from lmseg.training.spelling.corpus import Corpus
from lmseg.training.spelling.learner import Learner

MOST_WEIGHTS = 3_700_000
STRETCH = 2000  # tokens that stay together when the text is shuffled


def _blocks(recipe: Recipe) -> Iterator[str]:
    for text in recipe.raw:
        yield from read_blocks(text.path, text.encoding)
    for corpus in recipe.corpus:
        for sentence in read_corpus(corpus.path, corpus.encoding):
            yield " ".join(word.text for word in sentence) + "\n"


def train_spelling(
    recipe: Recipe,
    grammar: Grammar,
    rules: Rules | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> Part:
    """Learn from a recipe's raw text, and from the written words of its corpora."""
    rules = rules or default_rules()
    reader = Reader(grammar, rules)
    corpus = Corpus(reader, _blocks(recipe))
    if not corpus.slots["typed"].any():
        raise LmsegError(
            f"Nothing to train on. Name Arabic text in standard spelling, with letters such as "
            f"{' '.join(members[1] for members in reader.sets.sets)}."
        )
    corpus.sift(rules["slips"].values())
    for first in corpus.firsts:
        members = next(each for each in reader.sets.sets if reader.sets.letters[first] in each)
        share = np.mean(corpus.care >> first & 1)
        report(f"{' '.join(members)}: {share:.0%} of {len(corpus.tokens):,} tokens are in careful text")
    arrays = evidence_arrays(commonest(corpus.table(), recipe.settings.most_words))
    table = np.zeros(min(MOST_WEIGHTS, 4096 + 100 * len(corpus.keys)), np.float32)
    learner = Learner(WordModel(grammar, rules, Evidence(arrays), Weights(table)), reader.edge)
    _learn_words(learner, corpus, recipe.settings.epochs, report)
    _learn_context(learner, corpus, recipe.settings.epochs, report)
    about = {
        "rules": rules,
        "settings": {"epochs": recipe.settings.epochs, "most_words": recipe.settings.most_words},
        "sources": recipe.sources(),
        "licence": recipe.licence,
    }
    return Part(about, {**arrays, "weights": np.rint(table * STEPS).astype(np.int8)})


def _learn_words(learner: Learner, corpus: Corpus, epochs: int, report: Callable[[str], None]) -> None:
    """A word's spellings share one example between them, as words never seen are like rare ones."""
    uses = {first: corpus.uses(first) for first in corpus.firsts}
    sets = np.bitwise_or.reduce([(used > 0).astype(np.uint8) << first for first, used in uses.items()])
    most = np.maximum.reduce(list(uses.values()))
    _, words = np.unique(np.array([form.key for form in corpus.forms], np.uint64), return_inverse=True)
    amounts = most / np.maximum(np.bincount(words, most)[words], 1)
    for epoch in range(epochs):
        order = np.random.default_rng(epoch).permutation(len(sets))
        wrong = learner.learn_words(
            corpus.forms[order].tolist(), sets[order].tobytes(), amounts[order].tolist()
        )
        report(f"words, pass {epoch + 1} of {epochs}: {wrong:.2%} of letters guessed wrong")


def _learn_context(learner: Learner, corpus: Corpus, epochs: int, report: Callable[[str], None]) -> None:
    for epoch in range(epochs):
        wrong = 0
        for start in np.random.default_rng(epoch).permutation(np.arange(0, len(corpus.tokens), STRETCH)):
            stretch = slice(start, start + STRETCH)
            wrong += learner.learn_context(
                corpus.forms[corpus.tokens[stretch]].tolist(), corpus.care[stretch].tobytes()
            )
        report(f"context, pass {epoch + 1} of {epochs}: {wrong:,} doubtful letters wrong")
