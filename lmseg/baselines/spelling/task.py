"""Restoring collapsed text as a task, scored as `lmseg evaluate spelling` scores `--all`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import regex

from lmseg.baselines.task import TOKEN, Rows, Sentence, Task, labelled
from lmseg.evaluation.spelling import SETS, letter_pairs, letter_scores
from lmseg.formats.reading import read_lines

_MARKS = regex.compile(r"[\p{Mn}\u0640]")

collapse = lru_cache(maxsize=200_000)(SETS.collapse)


@lru_cache(maxsize=200_000)
def bare(token: str) -> str:
    return _MARKS.sub("", token)


def choices(word: str) -> str:
    """A word's letters that belong to a set."""
    return "".join(word[position] for position in SETS.positions(word))


def respell(token: str, chosen: Iterable[str]) -> str:
    letters = list(token)
    for position, letter in zip(SETS.positions(token), chosen, strict=False):
        letters[position] = letter
    return "".join(letters)


class Restoring(Task):
    measure = "Letters right"

    def read(self, path: str) -> Iterator[Sentence]:
        for words in filter(None, map(TOKEN.findall, read_lines(path, self.setup.encoding))):
            yield Sentence(list(map(collapse, words)), words)

    def tokens(self, line: str) -> list[str]:
        return list(map(collapse, TOKEN.findall(line)))

    def answer(self, token: str, label: str) -> str:
        """A label that is some other word has restored nothing."""
        return bare(label if len(bare(label)) == len(bare(token)) else token)

    def _pairs(self, token: str, gold: str, found: str) -> Counter[tuple[str, str]]:
        return letter_pairs(bare(gold), self.answer(token, found))

    def credit(self, token: str, gold: str, found: str) -> tuple[int, int]:
        pairs = self._pairs(token, gold, found)
        return sum(pairs[letter, letter] for letter in SETS.letters), pairs.total()

    def figures(self, test: Sequence[Sentence], found: Rows) -> dict[str, float]:
        pairs: Counter[tuple[str, str]] = Counter()
        for case, times in Counter(each[1:] for each in labelled(test, found)).items():
            pairs.update({pair: count * times for pair, count in self._pairs(*case).items()})
        return {"Macro-F1": 100 * letter_scores(pairs)["macro_f1"]}
