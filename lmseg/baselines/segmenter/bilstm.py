"""The Bi-LSTM of Almuhareb, Alsanie and Al-Thubaity (2019): does a new piece start at this letter?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from lmseg.baselines.segmenter.labels import Split, apply_splits, splits_of
from lmseg.baselines.segmenter.task import Segmenting
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows
from lmseg.baselines.vectors import Vectors, Word2Vec

if TYPE_CHECKING:
    from lmseg.baselines.segmenter.network import LetterNetwork

SYMBOLS = 50  # the last stands for all rarer characters
STRETCH = 20  # words: a long sentence is trained on in parts
REWRITES = 8


class Binary(System):
    """Bi-LSTM: a window of 5 letters, 3 layers of 100, split or no split. It restores no spelling."""

    task: Segmenting
    name = "bilstm"
    needs = ("torch",)
    defaults = {"words": 500_000, "epochs": 6, "updates": 150, "batch": 16, "rate": 0.004, "dropout": 0.2}

    def _splits(self, word: str, label: str) -> dict[int, Split]:
        if not self.task.alphabet.is_word(word):
            return {}
        return splits_of(word, self.task.cuts(word, label), label.split("+"), self.task.alphabet.fold)

    def _network(self) -> "LetterNetwork":
        from lmseg.baselines.segmenter.network import LetterNetwork

        vectors = Vectors(self.base_folder()) if self.base is Word2Vec else None
        return LetterNetwork(self.symbols, SYMBOLS, 1 + len(self.splits), vectors, self.settings["dropout"])

    def _start(self, rows: Rows, splits: Iterable[Split]) -> "LetterNetwork":
        """Choose the symbols and labels, and make the network to train."""
        characters = Counter(chain.from_iterable(map(" ".join, rows)))
        self.symbols = [character for character, _ in characters.most_common(SYMBOLS - 1)]
        self.splits = [Split()]
        return self._network()

    def train(self) -> None:
        rows, splits = [], []
        for tokens, labels in self.examples():
            words = list(map(self.task.letters, tokens))
            parts = -(-len(words) // STRETCH)
            for part in range(parts):
                span = slice(len(words) * part // parts, len(words) * (part + 1) // parts)
                rows.append(words[span])
                splits.append(list(map(self._splits, words[span], labels[span])))
        network = self._start(rows, (each for row in splits for word in row for each in word.values()))
        self.save({"symbols": self.symbols, "splits": self.splits})
        network.learn(self, rows, list(map(self._numbers, rows, splits)))

    def _numbers(self, words: list[str], splits: list[dict[int, Split]]) -> list[int]:
        """The label of each letter, and of the space after each word. A rare rewrite is a plain split."""
        numbers = {split: number for number, split in enumerate(self.splits, 1)}
        return [
            numbers.get(cuts[position], 1) if position in cuts else 0
            for word, cuts in zip(words, splits, strict=True)
            for position in range(len(word) + 1)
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
    defaults = {**Binary.defaults, "epochs": 4}


class Rewriting(Binary):
    """The Bi-LSTM with 10 labels: no split, a split, and the 8 commonest rewrites at a split."""

    name = "bilstm-rewrite"
    base = Binary
    defaults = {**Binary.defaults, "epochs": 1, "rate": 0.002}

    def _start(self, rows: Rows, splits: Iterable[Split]) -> "LetterNetwork":
        """From the trained binary network."""
        binary = Binary(self.task, self.base_folder(), self.settings)
        binary.load()
        rewrites = Counter(each for each in splits if each != Split())
        self.symbols = binary.symbols
        self.splits = [Split(), *(each for each, _ in rewrites.most_common(REWRITES))]
        binary.network.add_labels(len(self.splits) - 1)
        return binary.network
