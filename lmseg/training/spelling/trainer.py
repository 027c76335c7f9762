"""Counts how careful text spells each word, then learns to guess other words, then to use context."""

from collections.abc import Callable, Iterator

import numpy as np

from lmseg.errors import LmsegError
from lmseg.formats.corpus import read_corpus
from lmseg.formats.reading import read_blocks
from lmseg.model.store import Part
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.spelling.counts import Counts
from lmseg.spelling.forms import Reader
from lmseg.spelling.guess import Guesser
from lmseg.spelling.rules import Rules, default_rules
from lmseg.spelling.words import WordModel
from lmseg.training.raw import commonest, evidence_arrays
from lmseg.training.recipe import Recipe
from lmseg.training.spelling.corpus import HAMZAS, Corpus
from lmseg.training.spelling.learner import Learner
from lmseg.training.spelling.table import Table

MOST_WEIGHTS = 1_850_000
STRETCH = 2000  # tokens that stay together when the text is shuffled


def _blocks(recipe: Recipe) -> Iterator[tuple[str, float]]:
    for text in recipe.raw:
        yield from ((block, text.weight) for block in read_blocks(text.path, text.encoding))
    for corpus in recipe.corpus:
        for sentence in read_corpus(corpus.path, corpus.encoding):
            yield " ".join(word.text for word in sentence) + "\n", corpus.weight


def _slips(reader: Reader, rules: Rules) -> dict[int, tuple[int, int]]:
    letters = reader.sets.letters
    return {
        reader.governors[name]: (letters.index(pair[0]), letters.index(pair[1]))
        for name, pair in rules["slips_after"].items()
    }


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
    for members in reader.sets.sets:
        share = np.mean(corpus.care >> reader.sets.letters.index(members) & 1)
        report(f"{' '.join(members)}: {share:.0%} of {len(corpus.tokens):,} tokens are in careful text")
    arrays = evidence_arrays(commonest(corpus.table(), recipe.settings.most_words))
    table = Table(min(MOST_WEIGHTS, 4096 + 8 * len(corpus.keys)))
    words = WordModel(Guesser(grammar, rules, Counts(Evidence(arrays)), table))
    learner = Learner(words, table, reader.edge, _slips(reader, rules))
    _learn_words(learner, corpus, recipe.settings.epochs, report)
    _learn_context(learner, corpus, recipe.settings.epochs, report)
    about = {
        "rules": rules,
        "settings": {"epochs": recipe.settings.epochs, "most_words": recipe.settings.most_words},
        "sources": recipe.sources(),
        "licence": recipe.licence,
    }
    return Part(about, {**arrays, "weights": table.packed()})


def _learn_words(learner: Learner, corpus: Corpus, epochs: int, report: Callable[[str], None]) -> None:
    """A word's spellings share one example between them, as words never seen are like rare ones."""
    uses = {first: corpus.uses(first, corpus.weights) for first in [*corpus.firsts, HAMZAS]}
    sets = np.bitwise_or.reduce([(used > 0).astype(np.uint8) << first for first, used in uses.items()])
    most = np.maximum.reduce(list(uses.values()))
    _, words = np.unique(np.array([form.key for form in corpus.forms], np.uint64), return_inverse=True)
    amounts = most / np.maximum(np.bincount(words, most)[words], 1e-9)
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
                corpus.forms[corpus.tokens[stretch]].tolist(),
                corpus.care[stretch].tobytes(),
                corpus.weights[stretch].mean(),
            )
        report(f"context, pass {epoch + 1} of {epochs}: {wrong:,} doubtful letters wrong")
