"""What every job has in common: sentences of tokens, with one label for each token."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

import regex

from lmseg.engine import Engine, load
from lmseg.morphology.rulebook import default_rules
from lmseg.text.alphabet import Alphabet

Rows = list[list[str]]  # the tokens of each sentence, or their labels

TOKEN = regex.compile(r"\w+|\S")


class Sentence(NamedTuple):
    tokens: list[str]
    labels: list[str]


@dataclass(frozen=True)
class Setup:
    """What every system of a comparison is given."""

    task: str
    train: Sequence[str] = ()
    raw: Sequence[str] = ()
    tune: Sequence[str] = ()
    scheme: str = ""
    encoding: str = "utf-8"
    buckwalter: bool = False


class Task(ABC):
    """Reads a job's files, and scores labels with that job's evaluator."""

    measure: ClassVar[str]  # the name of the percentage that `credit` adds up to

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.letters = lru_cache(maxsize=200_000)(self._letters)

    @cached_property
    def engine(self) -> Engine:
        return load(scheme=self.setup.scheme or "lee")

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet(default_rules())

    def _letters(self, token: str) -> str:
        """A token with its encoding repaired and its marks dropped."""
        return self.alphabet.spell(token).letters or token

    @abstractmethod
    def read(self, path: str) -> Iterator[Sentence]:
        """A gold file."""

    def read_output(self, path: str) -> Iterator[Sentence]:
        """What another tool made of the test text."""
        return self.read(path)

    @abstractmethod
    def credit(self, token: str, gold: str, found: str) -> tuple[int, int]:
        """What a label earns, and out of how much."""

    @abstractmethod
    def figures(self, test: Sequence[Sentence], found: Rows) -> dict[str, float]:
        """Percentages to show beside the measure."""

    def answer(self, token: str, label: str) -> str:
        """A label as the measure sees it. Two systems disagree where these differ."""
        return label

    def tokens(self, line: str) -> list[str]:
        """A line of new text as a system takes it."""
        return [word.text for word in self.engine.words(line)]

    def show(self, tokens: list[str], labels: list[str]) -> str:
        return " ".join(labels)


def labelled(test: Iterable[Sentence], found: Rows) -> Iterator[tuple[int, str, str, str]]:
    """Each token's sentence number, text, gold label and found label."""
    for number, (sentence, labels) in enumerate(zip(test, found, strict=True)):
        for token, gold, label in zip(*sentence, labels, strict=True):
            yield number, token, gold, label
