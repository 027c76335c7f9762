"""Decoded text, and how it is printed."""

from array import array

from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter import features
from lmseg.segmenter.cache import TypeCache
from lmseg.segmenter.features import WordType
from lmseg.text.buffer import Buffer

REACH = features.REACH
_WIDE, _NARROW = array("q", [0]), array("i", [0])

Rivals = list[tuple[Reading, float]]


class Passage:
    """Token i is `text[starts[i]:ends[i]]`, and `entries[i]` is its entry in the cache.

    At first a passage leans on the cache, and `readings` holds only what a search chose. Once it is
    detached, `words` and `readings` are complete, with None as the reading of a line's end.
    """

    def __init__(self, text: str, room: int, pretokenized: bool, cache: TypeCache | None) -> None:
        self.text = text
        self.pretokenized = pretokenized
        self.cache = cache
        self.size = 0
        self.starts = memoryview(_WIDE * (2 * room + 1))
        self.ends = self.starts[room:]
        self.entries = memoryview(_NARROW * room)
        self.words: list[WordType] = []
        self.readings: list[Reading | None] = []
        self.rivals: dict[int, Rivals] = {}  # for the tokens that were searched, if asked for
        self.doubts: dict[int, float] = {}  # likewise, where more was pruned than for the word's type

    def span(self, token: int) -> tuple[int, int]:
        return self.starts[token], self.ends[token]

    def is_break(self, token: int) -> bool:
        """Whether this is the end of a line, or lies outside the passage."""
        return not 0 <= token < self.size or self.entries[token] == 0

    def word(self, token: int) -> WordType:
        return self.words[token] if self.cache is None else self.cache.words[self.entries[token] >> 3]

    def reading(self, token: int) -> Reading | None:
        chosen = self.readings[token]
        return self.word(token).best if chosen is None else chosen

    def register(self, token: int) -> int:
        seen = formal = 0
        for step in range(-1, 2, 2):
            for distance in range(1, REACH + 1):
                if self.is_break(token + step * distance):
                    break
                seen += 1
                formal += self.entries[token + step * distance] & 1
        return features.register_of(formal, seen)

    def detach(self) -> "Passage":
        """Stand alone, so as not to keep a whole cache alive or to touch it from another thread."""
        if self.cache is not None:
            self.words = [self.word(token) for token in range(self.size)]
            self.readings = [self.reading(token) for token in range(self.size)]
            self.cache = None
        return self

    def read_as(self, readings: list[Reading]) -> "Passage":
        """The same tokens of a detached passage, with other readings."""
        other = Passage(self.text, 0, self.pretokenized, None)
        other.size, other.starts, other.ends, other.entries = self.size, self.starts, self.ends, self.entries
        other.words, other.readings = self.words, list(readings)
        other.rivals, other.doubts = self.rivals, self.doubts
        return other

    def is_glued(self, token: int) -> bool:
        """Whether a token and the one before are one word of pretokenized text."""
        if not self.pretokenized or self.is_break(token) or self.is_break(token - 1):
            return False
        return self.starts[token] == self.ends[token - 1]

    def render(self, printer: Printer) -> str:
        texts = None if self.cache is None else self.cache.printed_by(printer)
        output = Buffer(len(self.text) + 4 * self.size)
        for token in range(self.size):
            if self.is_break(token):
                output.add(ord("\n"))
                continue
            glued = self.is_glued(token)
            if not (glued or self.is_break(token - 1)):
                output.add(ord(" "))
            if glued or self.is_glued(token + 1):
                self._render_glued(token, printer, output)
            elif (reading := self.readings[token]) is not None:
                output.add_text(printer.text(reading))
            elif texts is not None:
                texts.copy(self.entries[token] >> 3, output)
        return output.text()

    def _render_glued(self, token: int, printer: Printer, output: Buffer) -> None:
        """A marker may need escaping for its neighbour's sake, for which any Arabic letter will do."""
        reading = self.reading(token)
        assert reading is not None
        before = "\u0628" if self.is_glued(token) else " "
        after = "\u0628" if self.is_glued(token + 1) else " "
        output.add_text(printer.render(reading, before, after))
