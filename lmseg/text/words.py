"""The views that a result gives of its words."""

from typing import NamedTuple


class Morpheme(NamedTuple):
    """One of a scheme's pieces. `text` is the source from `start` to `end`; `form` is what prints."""

    text: str
    form: str
    kind: str
    start: int
    end: int


class Word(NamedTuple):
    """A token. `confidence` is the probability that its pieces are right."""

    text: str
    start: int
    end: int
    confidence: float
    morphemes: tuple[Morpheme, ...]


class Pieces(NamedTuple):
    """The forms and offsets of a text's morphemes, as three lists of one length."""

    forms: list[str]
    starts: list[int]
    ends: list[int]


class Stem(NamedTuple):
    """A token's stem. `text` is the source from `start` to `end`; `form` is what prints."""

    text: str
    form: str
    start: int
    end: int
    word_start: int
    word_end: int
    function: bool  # a function word, or punctuation
