"""Finding boundaries as a task, scored as `lmseg evaluate sentences` does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from lmseg.baselines.task import Rows, Sentence, Setup, Task, labelled
from lmseg.evaluation.sentences import Document, read_split, read_unpunctuated, score_flags

END = "¶"  # the label of a word before a boundary; that of any other is empty
LAST = "¶¶"  # in the gold, of a document's last word, which is not scored


def labels_of(flags: Iterable[bool]) -> list[str]:
    """From a flag for each gap between words."""
    return [*(END if flag else "" for flag in flags), LAST]


def _sentences(documents: Iterable[Document]) -> Iterator[Sentence]:
    return (Sentence(words, labels_of(flags)) for words, flags in documents)


class Punctuated(Task):
    measure = "Boundary F1"

    def read(self, path: str) -> Iterator[Sentence]:
        return self.read_output(path)

    def read_output(self, path: str) -> Iterator[Sentence]:
        return _sentences(read_split(path, self.setup.encoding))

    def tokens(self, line: str) -> list[str]:
        return line.split()

    def answer(self, token: str, label: str) -> str:
        return END if label in (END, LAST) else ""

    def credit(self, token: str, gold: str, found: str) -> tuple[int, int]:
        expected, given = gold == END, gold != LAST and found in (END, LAST)
        return 2 * (expected and given), expected + given

    def figures(self, test: Sequence[Sentence], found: Rows) -> dict[str, float]:
        gaps = [
            (gold == END, label in (END, LAST)) for _, _, gold, label in labelled(test, found) if gold != LAST
        ]
        scores = score_flags([gold for gold, _ in gaps], [given for _, given in gaps])
        return {"Precision": 100 * scores["precision"], "Recall": 100 * scores["recall"]}

    def show(self, tokens: list[str], labels: list[str]) -> str:
        """One sentence a line."""
        ends = ("\n" if label == END else " " for label in labels)
        return "".join(map(str.__add__, tokens, ends))[:-1]


class Unpunctuated(Punctuated):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.pieces = lru_cache(maxsize=500_000)(self._pieces)

    def _pieces(self, word: str) -> tuple[str, ...]:
        """A word's clitics and the rest of it, with letters and digits folded."""
        cut = self.alphabet.fold(self.engine.decode(word, scheme="d3", pretokenized=True))
        return tuple(re.sub(r"\d", "0", cut).split()) or (word,)

    def read(self, path: str) -> Iterator[Sentence]:
        return _sentences(read_unpunctuated(self.engine, path, encoding=self.setup.encoding))
