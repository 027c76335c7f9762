"""The Bi-LSTM of Almuhareb, Alsanie and Al-Thubaity (2019): does a new piece start at this letter?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from lmseg.baselines.segmenter.labels import Split, apply_splits, splits_of
from lmseg.baselines.segmenter.task import Segmenting
from lmseg.baselines.segmenter.variation import Variation, Word
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows
from lmseg.baselines.vectors import Vectors, Word2Vec

if TYPE_CHECKING:
    from lmseg.baselines.segmenter.network import LetterNetwork

SYMBOLS = 50  # the last stands for all rarer characters
STRETCH = 20  # words: a long sentence is trained on in parts
REWRITES = 8


def _stretches(sentences: Iterable[list[Word]]) -> Iterator[list[Word]]:
    for words in sentences:
        parts = -(-len(words) // STRETCH)
        yield from (
            words[len(words) * part // parts : len(words) * (part + 1) // parts] for part in range(parts)
        )


class Binary(System):
    """Bi-LSTM: a window of 5 letters, 3 layers of 100, split or no split. It restores no spelling."""

    task: Segmenting
    name = "bilstm"
    needs = ("torch",)
    defaults = {
        "words": 500_000,
        "repeats": 4,
        "swaps": 0.3,
        "epochs": 8,
        "updates": 150,
        "batch": 16,
        "rate": 0.004,
        "dropout": 0.2,
    }

    def _word(self, token: str, label: str) -> Word:
        word, alphabet = self.task.letters(token), self.task.alphabet
        if not alphabet.is_word(word):
            return Word(word, {})
        return Word(word, splits_of(word, self.task.cuts(word, label), label.split("+"), alphabet.fold))

    def _network(self) -> "LetterNetwork":
        from lmseg.baselines.segmenter.network import LetterNetwork

        vectors = Vectors(self.base_folder()) if self.base is Word2Vec else None
        return LetterNetwork(self.symbols, SYMBOLS, 1 + len(self.splits), vectors, self.settings["dropout"])

    def _start(self, sentences: list[list[Word]]) -> "LetterNetwork":
        characters = Counter(chain.from_iterable(f"{word.text} " for row in sentences for word in row))
        self.symbols = [character for character, _ in characters.most_common(SYMBOLS - 1)]
        self.splits = [Split()]
        return self._network()

    def train(self) -> None:
        sentences = [list(map(self._word, *sentence)) for sentence in self.examples()]
        network = self._start(sentences)
        self.save({"symbols": self.symbols, "splits": self.splits})
        variation = Variation(sentences, self.settings["repeats"], self.settings["swaps"])
        network.learn(self, lambda: list(map(self._example, _stretches(variation.epoch()))))

    def _example(self, words: list[Word]) -> tuple[list[str], list[int]]:
        """With labels for its letters and the space after each word. A rare rewrite is a plain split."""
        numbers = {split: number for number, split in enumerate(self.splits, 1)}
        return [word.text for word in words], [
            numbers.get(splits[position], 1) if position in splits else 0
            for text, splits in words
            for position in range(len(text) + 1)
        ]

    def load(self) -> None:
        from lmseg.baselines.neural import restore

        saved = self.saved()
        self.symbols, self.splits = saved["symbols"], [Split(*each) for each in saved["splits"]]
        self.network = self._network()
        restore(self, self.network, self.folder)

    def _label(self, word: str, numbers: Iterator[int]) -> str:
        own = list(islice(numbers, len(word) + 1))
        if not self.task.alphabet.is_word(word):
            return word
        return apply_splits(word, {cut: self.splits[own[cut] - 1] for cut in range(1, len(word)) if own[cut]})

    def predict(self, sentences: Rows) -> Rows:
        rows = [list(map(self.task.letters, tokens)) for tokens in sentences]
        numbers = chain.from_iterable(self.network.label(rows))
        return [[self._label(word, numbers) for word in row] for row in rows]


class WithVectors(Binary):
    """The Bi-LSTM, with the word2vec vector of each letter's word. It restores no spelling."""

    name = "bilstm-word2vec"
    base = Word2Vec


class Rewriting(Binary):
    """The Bi-LSTM with 10 labels: no split, a split, and the 8 commonest rewrites at a split."""

    name = "bilstm-rewrite"
    base = Binary
    defaults = {**Binary.defaults, "epochs": 3, "rate": 0.002}

    def _start(self, sentences: list[list[Word]]) -> "LetterNetwork":
        """From the trained binary network."""
        binary = Binary(self.task, self.base_folder(), self.settings)
        binary.load()
        rewrites = Counter(
            each for row in sentences for word in row for each in word.splits.values() if each != Split()
        )
        self.symbols = binary.symbols
        self.splits = [Split(), *(each for each, _ in rewrites.most_common(REWRITES))]
        binary.network.add_labels(len(self.splits) - 1)
        return binary.network
