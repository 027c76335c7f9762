"""Segmenters and stemmers that look at one word at a time."""

from abc import abstractmethod
from functools import cache
from itertools import accumulate

from lmseg.baselines.frequent import MostFrequent, commonest
from lmseg.baselines.segmenter.labels import cut_at
from lmseg.baselines.segmenter.task import Segmenting
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows

SHORTEST_STEM = 3


class FrequentCuts(MostFrequent):
    """A word's most frequent segmentation. A new word stays whole."""


def _frame(pieces: list[str]) -> tuple[str, float]:
    """The pieces with the longest as *, and where its middle lies."""
    stem = pieces.index(max(pieces, key=len))
    middle = sum(map(len, pieces[:stem])) + len(pieces[stem]) / 2
    hidden = "*" if len(pieces[stem]) >= SHORTEST_STEM else pieces[stem]
    return "+".join([*pieces[:stem], hidden, *pieces[stem + 1 :]]), middle


class Peer(System):
    """Has a scheme of its own. For another, it learns where the corpus cuts each frame, such as و+ال+*+ات.

    A cut before the stem's middle is counted from the word's start, and one after it from the end.
    """

    task: Segmenting

    def open(self) -> None:
        """Get ready for `segment`."""

    @abstractmethod
    def segment(self, word: str) -> str:
        """The label in the peer's own scheme."""

    def _own_pieces(self, word: str) -> list[str]:
        return cut_at(word, self.task.cuts(word, self.segment(word)))

    def _words(self) -> list[tuple[str, str]]:
        pairs = (pair for sentence in self.examples() for pair in zip(*sentence, strict=True))
        return [(self.task.letters(token), cut) for token, cut in pairs if self.task.alphabet.is_word(token)]

    def train(self) -> None:
        cases = []
        if self.scheme != self.task.setup.scheme:
            self.open()
            for word, label in commonest(self._words()).items():
                frame, middle = _frame(self._own_pieces(word))
                cuts = self.task.cuts(word, label)
                cases.append((frame, tuple(cut if cut <= middle else cut - len(word) for cut in cuts)))
        self.save(commonest(cases), "frames")

    def load(self) -> None:
        self.open()
        self.frames: dict[str, list[int]] = self.saved("frames")

    def _label(self, token: str) -> str:
        if not self.task.alphabet.is_word(token):
            return token
        word = self.task.letters(token)
        if not self.frames:
            return self.segment(word)
        pieces = self._own_pieces(word)
        cuts = self.frames.get(_frame(pieces)[0], accumulate(map(len, pieces[:-1])))
        return "+".join(cut_at(word, sorted({cut % len(word) for cut in cuts} - {0})))

    def predict(self, sentences: Rows) -> Rows:
        label = cache(self._label)
        return [list(map(label, tokens)) for tokens in sentences]


class Morfessor(Peer):
    """Morfessor Baseline, which learns its morphs from the words alone."""

    name = "morfessor"
    needs = ("morfessor",)
    scheme = "morphs"
    defaults = {"words": 1_000_000, "weight": 1.0}

    def train(self) -> None:
        import random

        import morfessor

        random.seed(0)
        morfessor.utils.show_progress_bar = False
        model = morfessor.BaselineModel(corpusweight=self.settings["weight"])
        model.load_data([(1, word) for word in dict(self._words())])
        model.train_batch()
        self.save(list(model.get_segmentations()))
        super().train()

    def open(self) -> None:
        import morfessor

        self.model = morfessor.BaselineModel(corpusweight=self.settings["weight"])
        self.model.load_segmentations(self.saved())

    def segment(self, word: str) -> str:
        return "+".join(self.model.viterbi_segment(word)[0])


class Stemmer(Peer):
    scheme = "stems"

    @abstractmethod
    def stem(self, word: str) -> str: ...

    def segment(self, word: str) -> str:
        """What comes before and after the stem is cut off. A stem that is not in the word cuts nothing."""
        fold = self.task.alphabet.fold
        stem = fold(self.stem(word))
        start = fold(word).find(stem)
        return "+".join(filter(None, cut_at(word, [start, start + len(stem)]))) if start >= 0 else word


class Isri(Stemmer):
    """NLTK's ISRI stemmer: its steps that strip affixes, without the search for a root."""

    name = "isri"

    def open(self) -> None:
        from nltk.stem.isri import ISRIStemmer

        self.stemmer = ISRIStemmer()

    def stem(self, word: str) -> str:
        steps = self.stemmer
        if word in steps.stop_words:
            return word
        stem: str = steps.waw(steps.suf32(steps.pre32(word)))
        if len(stem) > SHORTEST_STEM:
            stem = steps.suf1(stem)
        return str(steps.pre1(stem)) if len(stem) > SHORTEST_STEM else stem


class Arlstem(Stemmer):
    """NLTK's ARLSTem light stemmer."""

    name = "arlstem"

    def open(self) -> None:
        from nltk.stem.arlstem import ARLSTem

        self.stemmer = ARLSTem()

    def stem(self, word: str) -> str:
        return self.stemmer.stem(word) or word


class Farasa(Peer):
    """Farasa's Python port, from PyPI."""

    name = "farasa"
    needs = ("farasa",)
    pretrained = True
    scheme = "farasa"

    def open(self) -> None:
        from farasa.segmentation import segmentLine

        self.segment_line = segmentLine

    def segment(self, word: str) -> str:
        return "+".join(self.segment_line(word))
