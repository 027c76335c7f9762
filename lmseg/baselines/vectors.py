"""Word vectors, learnt by gensim and stored as plain arrays."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.baselines.system import System
from lmseg.baselines.task import TOKEN, Rows
from lmseg.formats.reading import read_lines

NGRAMS = (3, 6)  # the shortest and longest of fastText
SMALL = 100_000  # tokens: in less text than this, every word gets a vector


class Vectors:
    """Centred, and of unit length. A word with no vector gets that of its n-grams, or else zeros."""

    def __init__(self, folder: Path) -> None:
        words = json.loads((folder / "words.json").read_bytes())
        self.rows = {word: row for row, word in enumerate(words)}
        self.table = np.load(folder / "words.npy", mmap_mode="r")
        self.centre = np.load(folder / "centre.npy")
        self.ngrams = np.load(folder / "ngrams.npy", mmap_mode="r")
        self.size: int = self.table.shape[1]

    def _vector(self, word: str) -> Any:
        if word in self.rows:
            return self.table[self.rows[word]]
        if not len(self.ngrams) or not word:
            return self.centre
        from gensim.models.fasttext import ft_ngram_hashes

        return self.ngrams[ft_ngram_hashes(word, *NGRAMS, len(self.ngrams))].mean(0)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        found: NDArray[np.float32] = np.array([self._vector(word) for word in words]) - self.centre
        found /= np.linalg.norm(found, axis=1, keepdims=True) + 1e-6
        return found


class Embedding(System):
    """A base for other systems, learnt from the training files and any raw text."""

    needs = ("gensim",)
    reads = ("train", "raw")

    @abstractmethod
    def rows(self) -> Iterator[list[str]]:
        """The text to learn from."""

    @abstractmethod
    def model(self, **options: Any) -> Any:
        """A trained gensim model."""

    def train(self) -> None:
        with TemporaryDirectory(dir=self.folder) as scratch:
            text, size = Path(scratch, "text"), 0
            with text.open("w", encoding="utf-8") as stream:
                for row in self.rows():
                    size += len(row)
                    stream.write(" ".join(row) + "\n")
            least = 5 if size >= SMALL else 1
            options = {"epochs": self.settings["epochs"], "min_count": least, "workers": self.threads}
            vectors = self.model(corpus_file=str(text), **options).wv
        self.save(vectors.index_to_key, "words")
        np.save(self.folder / "words.npy", vectors.vectors)
        np.save(self.folder / "centre.npy", vectors.vectors.mean(0))
        np.save(self.folder / "ngrams.npy", getattr(vectors, "vectors_ngrams", vectors.vectors[:0]))
        self.facts |= {"tokens read": size, "vectors": len(vectors)}

    def predict(self, sentences: Rows) -> Rows:
        raise TypeError(f"{self.name} gives vectors to other systems, and labels nothing.")


class Word2Vec(Embedding):
    """word2vec: 100 numbers for each unsegmented word, from one word on each side."""

    name = "word2vec"
    defaults = {"raw": 20_000_000, "epochs": 3}

    def _lines(self) -> Iterator[str]:
        """The setting `raw` is how many words are read, shared among the raw files."""
        yield from (" ".join(sentence.tokens) for sentence in self.examples())
        setup = self.task.setup
        for path in setup.raw:
            left = self.settings["raw"] // len(setup.raw)
            for line in read_lines(path, setup.encoding):
                if left <= 0:
                    break
                left -= len(line.split())
                yield line

    def rows(self) -> Iterator[list[str]]:
        return (list(map(self.task.letters, TOKEN.findall(line))) for line in self._lines())

    def model(self, **options: Any) -> Any:
        from gensim.models import Word2Vec

        return Word2Vec(vector_size=100, window=1, sg=1, **options)
