"""Turns corpora and raw text into sentences of labelled examples."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lmseg.errors import LmsegError
from lmseg.evaluation.gold import guess_scheme, read_gold
from lmseg.formats.corpus import GoldWord
from lmseg.lm.tokens import levels
from lmseg.morphology.grammar import Reading
from lmseg.morphology.joining import Joiner
from lmseg.segmenter.features import REACH, Features, WordType, register_of
from lmseg.training.labels.clues import Clues
from lmseg.training.labels.gold import GoldLabeller
from lmseg.training.labels.raw import RawLabeller
from lmseg.training.learner import Example
from lmseg.training.raw import WordCounter
from lmseg.training.recipe import Corpus, Raw, Settings

FOLDS = 5
SAMPLED = frozenset([1, 8, 64])  # which occurrences of a raw word become examples


class Sentence(NamedTuple):
    """`whole` is false for a raw word with just its two neighbours."""

    examples: list[Example]
    whole: bool
    counted: bool  # whether it trains the trigram


def _flags(readings: list[Reading], allowed: list[Reading]) -> bytes:
    """A label as `Example` takes it: a byte for each reading."""
    return bytes(reading in allowed for reading in readings)


class Collector:
    def __init__(self, features: Features, clues: Clues, report: Callable[[str], None]) -> None:
        self.features = features
        self.grammar = features.grammar
        self.alphabet = self.grammar.alphabet
        self.clues = clues
        self.raw_labeller = RawLabeller(clues)
        self.report = report
        self.edge = WordType(0)
        self.counter = WordCounter(self.alphabet)
        self._types: dict[str, tuple[WordType, list[Reading]]] = {}
        self._disguised: dict[str, tuple[str, bytes]] = {}
        self._met: dict[str, int] = {}

    def _type(self, token: str) -> tuple[WordType, list[Reading]]:
        if token not in self._types:
            if self.alphabet.is_word(token):
                word = self.alphabet.spell(token)
                self._types[token] = (self.features.word_type(word), self.grammar.readings(word, False))
            else:
                reading = self.grammar.literal("", token)
                self._types[token] = WordType(reading.stem_key), [reading]
        return self._types[token]

    def _sentence(self, examples: list[Example], fold: int, whole: bool, counted: bool) -> Sentence:
        words = [self.edge, *(example.word for example in examples), self.edge]
        formal = [example.word.formal for example in examples]
        for position, example in enumerate(examples):
            example.before, example.after, example.fold = words[position], words[position + 2], fold
            near = formal[max(position - REACH, 0) : position] + formal[position + 1 : position + 1 + REACH]
            example.register = register_of(sum(near), len(near)) if whole else -1
        return Sentence(examples, whole, counted)

    def gold(self, corpus: Corpus) -> Iterator[Sentence]:
        if not corpus.scheme:
            corpus = replace(corpus, scheme=guess_scheme(corpus.path, corpus.encoding, corpus.buckwalter))
        labeller = GoldLabeller(self.clues, corpus)
        joiner = Joiner(self.grammar, labeller.scheme, self.clues.frequency)
        label_of = cache(partial(self._label, labeller=labeller))
        read = read_gold(corpus.path, joiner, corpus.encoding, corpus.buckwalter)
        sentences = [list(map(label_of, sentence)) for sentence in read]
        self._summarize(corpus, Counter(label for sentence in sentences for label in sentence))
        for number, labelled in enumerate(sentences):
            examples = [Example(*self._type(text), allowed, corpus.weight) for text, allowed in labelled]
            # Neighbouring sentences share a fold, so that a fold's new words are as new as a user's.
            yield self._sentence(examples, number * FOLDS // len(sentences), True, True)

    def _label(self, gold: GoldWord, labeller: GoldLabeller) -> tuple[str, bytes]:
        readings = self._type(gold.text)[1]
        if readings[0].literal:
            return gold.text, b"\1"
        allowed = labeller.allowed(gold, readings)
        return gold.text, _flags(readings, allowed)

    def _summarize(self, corpus: Corpus, labels: Counter[tuple[str, bytes]]) -> None:
        words = sum(count for (text, _), count in labels.items() if self.alphabet.is_word(text))
        missed = Counter({text: count for (text, allowed), count in labels.items() if 1 not in allowed})
        if words == missed.total():
            raise LmsegError(
                f"{corpus.path}: no Arabic word here is cut as the {corpus.scheme} scheme can cut. "
                "Check --scheme and the columns."
            )
        message = f"{corpus.path}: {words:,} words in the {corpus.scheme} scheme"
        if missed:
            commonest = " ".join(text for text, _ in missed.most_common(5))
            message += f"; {missed.total():,} match no candidate ({commonest})"
        self.report(message)

    def raw(self, text: Raw, settings: Settings) -> Iterator[Sentence]:
        """A raw text's words, as far as the lexicon labels them."""
        least = levels(np.array([settings.label_count]))[0]
        labels: dict[str, bytes] = {}
        for before, token, after in self.counter.in_context(text):
            times = self._met[token] = self._met.get(token, 0) + 1
            if times in SAMPLED and self.alphabet.is_word(token):
                if token not in labels:
                    common = self.clues.frequency(self.alphabet.spell(token).letters) >= least
                    readings = self._type(token)[1] if common else []
                    allowed = self.raw_labeller.allowed(readings, text.names) if common else []
                    labels[token] = _flags(readings, allowed)
                if 1 in labels[token]:
                    counted = settings.count_labels and labels[token].count(1) == 1
                    yield self._snippet(before, token, after, labels[token], settings, counted)
            if times == 2 and text.names and (disguise := self.raw_labeller.disguise(token)):
                readings = self._type(disguise[0])[1]
                allowed = self.raw_labeller.allowed_in_disguise(readings, disguise[1])
                self._disguised[token] = disguise[0], _flags(readings, allowed)
            if text.names and token in self._disguised:
                word, label = self._disguised[token]
                yield self._snippet(before, word, after, label, settings, False)
        self.report(f"{text.path}: {sum(1 in each for each in labels.values()):,} words labelled")

    def _snippet(
        self, before: str, token: str, after: str, allowed: bytes, settings: Settings, counted: bool
    ) -> Sentence:
        example = Example(*self._type(token), allowed, settings.label_weight)
        examples = [*self._neighbour(before), example, *self._neighbour(after)]
        return self._sentence(examples, example.word.key % FOLDS, False, counted)

    def _neighbour(self, token: str) -> list[Example]:
        if token == "\n":
            return []
        word, readings = self._type(token)
        return [Example(word, readings, b"\1" * len(readings), 0.0)]
