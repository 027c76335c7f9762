"""Trains a segmenter.

A first model, with no trigram, settles what the labels leave open. The trigram is counted from
that. The final weights are then learnt fold by fold, each against a trigram that has not seen the
fold, so that they trust it only as far as it holds on new text.
"""

import gc
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np

from lmseg.errors import LmsegError
from lmseg.lm.counts import NgramCounts
from lmseg.lm.estimate import estimate, with_unknown_stems
from lmseg.lm.tokens import UNKNOWN
from lmseg.lm.trigram import Trigram
from lmseg.model.store import Arrays, Part
from lmseg.morphology import rulebook
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.segmenter.features import Features
from lmseg.segmenter.morphemes import Morphemes, tokens_of
from lmseg.segmenter.scorer import LM_STEPS, WEIGHT_STEPS
from lmseg.training.calibration import calibrate
from lmseg.training.examples import FOLDS, Collector, Sentence
from lmseg.training.labels.clues import Clues
from lmseg.training.labels.lexicon import Lexicon
from lmseg.training.learner import Learner
from lmseg.training.raw import WordCounter, commonest, evidence_arrays
from lmseg.training.recipe import Recipe

SMALL = 20_000

Report = Callable[[str], None]


@contextmanager
def _no_collection() -> Iterator[None]:
    """The collector would walk millions of small lists again and again, and free none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Trainer:
    def __init__(self, recipe: Recipe, rules: rulebook.Rules, report: Report = lambda _: None) -> None:
        if not recipe.corpus and not any(text.label for text in recipe.raw):
            raise LmsegError("Nothing to train on. Name a segmented corpus.")
        self.recipe = recipe
        self.settings = recipe.settings
        self.report = report
        self.grammar = Grammar(rules)
        self.no_counts = NgramCounts.of_sentences([[]])
        estimate(self.no_counts, self.settings.smoothing)  # a bad name fails before the long work
        words = WordCounter(self.grammar.alphabet).count(recipe.raw)
        self.word_arrays = evidence_arrays(commonest(words, self.settings.most_words))
        self.evidence = Evidence(self.word_arrays)
        with _no_collection():
            self.sentences = self._collect()
        self.teaching = [e for sentence in self.sentences for e in sentence.examples if e.teaches()]
        self.bits = min(self.settings.weight_bits, max((40 * len(self.teaching)).bit_length(), 12))
        self._settle_labels()
        self.fold_counts = [
            self._count(s for s in self.sentences if s.examples[0].fold == fold) for fold in range(FOLDS)
        ]

    def _features(self, counts: NgramCounts, bits: int, seed: Mapping[str, int] | None = None) -> Features:
        vocabulary = Trigram(estimate(counts, self.settings.smoothing, seed))
        return Features(self.grammar, vocabulary, self.evidence, bits)

    def _collect(self) -> list[Sentence]:
        lexicons = [Lexicon(Path(each.path), self.grammar) for each in self.recipe.lexicon]
        if len(lexicons) > 1:
            raise LmsegError("A recipe takes one [[lexicon]]. Remove the others.")
        clues = Clues(self.grammar, lexicons[0] if lexicons else None, self.evidence)
        collector = Collector(self._features(self.no_counts, 1), clues, self.report)
        sentences = [each for corpus in self.recipe.corpus for each in collector.gold(corpus)]
        for text in self.recipe.raw:
            if text.label:
                sentences += collector.raw(text, self.settings)
        return sentences

    def _learn(self, learner: Learner, mixed: int, gold_only: int) -> None:
        """The lexicon's labels are many but biased, so the last passes are over the gold alone."""
        examples = list(self.teaching)
        gold = [e for s in self.sentences if s.whole for e in s.examples if e.teaches()]
        small = len(examples) < SMALL  # needs more passes to move the weights as far
        passes = [examples] * mixed * (5 if small else 1) + [gold] * gold_only * (5 if small else 1)
        shuffler = random.Random(0)
        for number, batch in enumerate(passes, 1):
            shuffler.shuffle(batch)
            loss = learner.learn(batch)
            if not small:
                self.report(f"pass {number} of {len(passes)}: loss {loss:.4f}")

    def _settle_labels(self) -> None:
        learner = Learner([self._features(self.no_counts, self.bits)] * FOLDS, self.bits, 0)
        self._learn(learner, 1, min(self.settings.gold_epochs, 1))
        for sentence in self.sentences:
            for example in sentence.examples:
                if 1 in example.allowed:
                    learner.choose(example)
                else:
                    example.chosen = None

    def _count(self, sentences: Iterable[Sentence]) -> NgramCounts:
        alphabet = self.grammar.alphabet

        def morphemes(sentence: Sentence) -> list[str | None]:
            found: list[str | None] = []
            for example in sentence.examples:
                if example.chosen is None or not example.weight:
                    found.append(None)
                else:
                    found += tokens_of(example.chosen, alphabet)
            return found if sentence.whole else [None, *found, None]

        return NgramCounts.of_sentences(morphemes(each) for each in sentences if each.counted)

    def _seed_counts(self, without: int | None = None) -> NgramCounts:
        counts = self.no_counts.plus(*(each for fold, each in enumerate(self.fold_counts) if fold != without))
        return with_unknown_stems(counts).pruned(self.settings.most_ngrams)

    def _weigh(self, folds: list[Features], with_trigram: bool) -> tuple[Arrays, int]:
        learner = Learner(folds, self.bits, sum(len(example.readings) for example in self.teaching))
        walkers = [Morphemes(self.grammar, features.vocabulary) for features in folds]
        for sentence in self.sentences if with_trigram else []:
            learner.score_in_context(sentence.examples, walkers[sentence.examples[0].fold], sentence.whole)
        learner.lm_weight = 0.3
        self._learn(learner, self.settings.epochs, self.settings.gold_epochs)
        weights = np.rint(np.asarray(learner.table)[::2] * WEIGHT_STEPS).astype(np.int8)
        return {"weights": weights}, max(round(learner.lm_weight * LM_STEPS), 1) * with_trigram

    def _affix_tables(self) -> dict[str, dict[str, int]]:
        chosen = [e.chosen for s in self.sentences for e in s.examples if e.chosen is not None and e.weight]
        prefixes = Counter(reading.prefix.name for reading in chosen if reading.prefix.size)
        suffixes = Counter(reading.suffix.name for reading in chosen if reading.suffix.size)
        return {"prefixes": dict(prefixes), "suffixes": dict(suffixes)}

    def train(self, grown: Part | None = None, with_trigram: bool = True) -> Part:
        """`grown` is a model that `acquire` made from this recipe's, whose raw-text counts are kept.

        Leaving the trigram out of the score is for measuring what it adds.
        """
        seed = self._seed_counts()
        raw, least = self.no_counts, 0
        if grown is not None:
            if "acquisition" not in grown.about:
                raise LmsegError("That model has acquired nothing. Name one that `lmseg acquire` wrote.")
            raw = NgramCounts.of_model(grown.arrays).plus(seed, times=-1)
            least = grown.about["acquisition"]["least_count"]
        frequencies = raw.frequencies()

        def features(counts: NgramCounts) -> Features:
            # A stem that only the missing fold has stays only if it could have been acquired.
            known = counts.frequencies()
            kept = raw.renamed(lambda t: t if t in known or frequencies.get(t, 0) >= least else UNKNOWN)
            return self._features(counts.plus(kept) if grown else counts, self.bits, known)

        weights, lm_weight = self._weigh(
            [features(self._seed_counts(fold)) for fold in range(FOLDS)], with_trigram
        )
        about = {
            "rules": rulebook.for_storage(self.grammar.rules),
            "settings": asdict(self.settings),
            "sources": self.recipe.sources(),
            "licence": self.recipe.licence,
            "lm_weight": lm_weight,
            **self._affix_tables(),
            **({"acquisition": grown.about["acquisition"]} if grown else {}),
        }
        trigram = estimate(seed.plus(raw) if grown else seed, self.settings.smoothing, seed.frequencies())
        return calibrate(Part(about, {**trigram, **self.word_arrays, **weights}), self.recipe.calibration)
