"""The most frequent tag, NLTK's taggers, and a CRF."""

import random
from collections import Counter
from typing import Any

from lmseg.baselines.frequent import MostFrequent
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows

Pairs = list[list[tuple[str, str]]]


def tagged_words(system: System) -> Pairs:
    return [
        list(zip(map(system.task.letters, tokens), tags, strict=True)) for tokens, tags in system.examples()
    ]


class FrequentTag(MostFrequent):
    """A word's most frequent tag. A new word gets the tag that most words have."""

    def load(self) -> None:
        super().load()
        self.usual = Counter(self.labels.values()).most_common(1)[0][0]

    def unseen(self, word: str) -> str:
        return self.usual


class Nltk(System):
    tagger: Any

    def predict(self, sentences: Rows) -> Rows:
        rows = (self.tagger.tag(list(map(self.task.letters, tokens))) for tokens in sentences)
        return [[tag for _, tag in row] for row in rows]


class Tnt(Nltk):
    """NLTK's TnT: a trigram hidden Markov model, with a suffix model for new words."""

    name = "tnt"

    def _count(self, sentences: Pairs) -> None:
        from nltk.tag.tnt import TnT

        self.tagger = TnT()
        self.tagger.train(sentences)

    def train(self) -> None:
        """NLTK can save it only as a pickle, so the corpus is saved, and counted again on loading."""
        sentences = tagged_words(self)
        self._count(sentences)
        self.save(sentences)

    def load(self) -> None:
        self._count(self.saved())


class Perceptron(Nltk):
    """NLTK's averaged perceptron."""

    name = "perceptron"
    defaults = {"epochs": 5}

    def train(self) -> None:
        from nltk.tag.perceptron import PerceptronTagger

        random.seed(0)
        tagger = PerceptronTagger(load=False)
        tagger.train(tagged_words(self), nr_iter=self.settings["epochs"])
        self.save(tagger.encode_json_obj())

    def load(self) -> None:
        from nltk.tag.perceptron import PerceptronTagger

        self.tagger = PerceptronTagger.decode_json_obj(self.saved())


def _features(words: list[str]) -> Rows:
    padded, items = ["", "", *words, "", ""], []
    for index, word in enumerate(words):
        far_before, before, _, after, far_after = padded[index : index + 5]
        values = [
            *(word, before, after, far_before, far_after, f"{before} {word}", f"{word} {after}"),
            *(edge for size in (1, 2, 3, 4) for edge in (word[:size], word[-size:])),
            *(before[:2], before[-1:], after[:2], after[-1:], word[2:], word[:-1]),
            *(
                f"{word[:1]} {word[-1:]} {len(word)}",
                f"{word.isalpha()} {word.isascii()} {word[0].isdigit()}",
            ),
            f"{before[:2]} {before[-1:]} {word[:2]} {word[-1:]}",
        ]
        items.append([f"{column}={value}" for column, value in enumerate(values)])
    return items


class Crf(System):
    """CRFsuite, over words, their neighbours, and their first and last letters."""

    name = "crf"
    needs = ("pycrfsuite",)
    defaults = {"iterations": 100, "l1": 0.05, "l2": 0.05}

    def _items(self, tokens: list[str]) -> Rows:
        return _features(list(map(self.task.letters, tokens)))

    def train(self) -> None:
        from lmseg.baselines.crf import train_crf

        train_crf(self, ((self._items(tokens), tags) for tokens, tags in self.examples()))

    def load(self) -> None:
        from lmseg.baselines.crf import open_crf

        self.tag = open_crf(self)

    def predict(self, sentences: Rows) -> Rows:
        return [self.tag(self._items(tokens)) for tokens in sentences]
