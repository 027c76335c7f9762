"""The two networks of González-Gallardo et al. (2018), in both scenarios."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from lmseg.baselines.sentences.task import END, Unpunctuated
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows
from lmseg.baselines.vectors import NGRAMS, Embedding, Vectors

if TYPE_CHECKING:
    from lmseg.baselines.sentences.detector import Detector


class FastText(Embedding):
    """fastText: 300 numbers for each token, with clitics set apart."""

    task: Unpunctuated
    name = "fasttext"
    defaults = {"words": 5_000_000, "epochs": 2, "buckets": 100_000}

    def rows(self) -> Iterator[list[str]]:
        setup = self.task.setup
        for words, labels in self.examples([*setup.train, *setup.raw]):
            row: list[str] = []
            for word, label in zip(words, labels, strict=True):
                row += self.task.pieces(word) + (".",) * (label == END)
                if len(row) > 1000:  # gensim ignores the end of a long line
                    yield row
                    row = []
            yield row

    def model(self, **options: Any) -> Any:
        from gensim.models import FastText

        shortest, longest = NGRAMS
        buckets = self.settings["buckets"]
        return FastText(
            vector_size=300, window=2, sg=1, min_n=shortest, max_n=longest, bucket=buckets, **options
        )


class Cnn(System):
    """The CNN over a window of 5 fastText vectors, trained on writing."""

    task: Unpunctuated
    name = "cnn"
    needs = ("torch",)
    base: type[System] = FastText
    network = "Convolutional"
    defaults = {"words": 1_500_000, "epochs": 1, "updates": 30, "batch": 256, "rate": 0.0003, "others": 0.15}

    def _detector(self) -> "Detector":
        from lmseg.baselines.sentences import networks
        from lmseg.baselines.sentences.detector import Detector

        vectors = Vectors(self.folder.with_name(FastText.name))
        return Detector(getattr(networks, self.network)(vectors.size), vectors, self.task.pieces)

    def train(self) -> None:
        from lmseg.baselines.neural import restore

        detector, tuned = self._detector(), "tune" in self.reads
        if tuned:
            restore(self, detector.network, self.base_folder())
        threshold = detector.learn(self, self.examples(self.task.setup.tune if tuned else None))
        self.facts["threshold"] = round(threshold, 3)
        self.save(threshold, "threshold")

    def load(self) -> None:
        from lmseg.baselines.neural import restore

        self.detector, self.threshold = self._detector(), self.saved("threshold")
        restore(self, self.detector.network, self.folder)

    def predict(self, sentences: Rows) -> Rows:
        chances = iter(self.detector.chances(sentences))
        return [[END if next(chances) >= self.threshold else "" for _ in words] for words in sentences]


class Lstm(Cnn):
    """The LSTM with attention over fastText vectors, trained on writing."""

    name = "lstm"
    network = "Attentive"
    defaults = {**Cnn.defaults, "words": 3_000_000, "batch": 32, "rate": 0.003, "others": 1.0}


class TunedCnn(Cnn):
    """The CNN, trained further on speech."""

    name = "cnn-tuned"
    base = Cnn
    reads = ("tune",)
    defaults = {**Cnn.defaults, "updates": 10, "rate": 0.0001, "others": 0.25}


class TunedLstm(Lstm):
    """The LSTM with attention, trained further on speech."""

    name = "lstm-tuned"
    base = Lstm
    reads = ("tune",)
    defaults = {**Lstm.defaults, "epochs": 3, "updates": 10, "rate": 0.001}
