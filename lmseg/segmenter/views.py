"""Makes `Word` views of a decoded passage."""

import math
from collections.abc import Iterator

from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.passage import Passage
from lmseg.text import buckwalter, foreign
from lmseg.text.alphabet import Spelling
from lmseg.text.words import Morpheme, Word

LITERAL_KINDS = {
    foreign.NUMBER: "digits",
    foreign.FOREIGN: "foreign",
    foreign.STOP: "punctuation",
    foreign.PUNCTUATION: "punctuation",
}
_new = tuple.__new__  # a named tuple's own constructor is several times slower


class Viewer:
    """`calibration` is the slope and intercept that turn the model's log odds into observed ones."""

    def __init__(self, printer: Printer, calibration: list[float], latin: bool) -> None:
        self.printer = printer
        self.slope, self.intercept = calibration
        self.latin = latin

    def in_script(self, text: str) -> str:
        return buckwalter.to_latin(text) if self.latin else text

    def text(self, passage: Passage) -> str:
        return self.in_script(passage.render(self.printer))

    def words(self, passage: Passage, source: str, offset: int) -> Iterator[Word]:
        """`source` holds the passage, as typed, from `offset` on."""
        pending = None
        for token, reading in enumerate(passage.readings):
            if reading is None:
                continue
            start, end = passage.span(token)
            start, end = start + offset, end + offset
            pieces = self._morphemes(reading, source, start, end)
            word = _new(Word, (source[start:end], start, end, self.confidence(passage, token), pieces))
            if pending is not None:
                if passage.is_glued(token):
                    word = _glue(pending, word)
                else:
                    yield pending
            pending = word
        if pending is not None:
            yield pending

    def _morphemes(self, reading: Reading, source: str, start: int, end: int) -> tuple[Morpheme, ...]:
        found = []
        left = start
        for form, kind, _, last in self.printer.pieces(reading):
            right = boundary(reading.word, last, start, end)
            if reading.literal and kind == "stem":
                kind = LITERAL_KINDS[foreign.token_class(reading.written_stem())]
            found.append(_new(Morpheme, (source[left:right], self.in_script(form), kind, left, right)))
            left = right
        return tuple(found)

    def probability(self, passage: Passage, token: int) -> float:
        """The model's own probability that the token prints as it does."""
        chosen = passage.readings[token]
        assert chosen is not None
        share = 1.0
        if token in passage.rivals:
            printed = self.printer.text(chosen)
            share = 0.0
            for rival, probability in passage.rivals[token]:
                share += probability * (self.printer.text(rival) == printed)
        doubt: float = passage.doubts.get(token, passage.word(token).doubt)
        return share * (1 - doubt)

    def confidence(self, passage: Passage, token: int) -> float:
        reading = passage.readings[token]
        if reading is not None and reading.literal:
            return 1.0
        return calibrated(self.probability(passage, token), self.slope, self.intercept)


def boundary(word: Spelling, letters: int, start: int, end: int) -> int:
    """The offset after so many letters of a word that is typed from `start` to `end`."""
    if letters == len(word.letters):
        return end
    if word.origins is None or not letters:
        return start + letters
    # A ligature that holds letters of two pieces goes with the first.
    return min(start + max(word.origins[letters], word.origins[letters - 1] + 1), end)


def calibrated(probability: float, slope: float, intercept: float) -> float:
    return 1 / (1 + math.exp(-slope * log_odds(probability) - intercept))


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-5), 1 - 1e-5)
    return math.log(probability / (1 - probability))


def _glue(left: Word, right: Word) -> Word:
    """Make one word of two tokens; the pieces that meet become one."""
    *before, last = left.morphemes
    first, *after = right.morphemes
    kind = first.kind if last.kind == "punctuation" else last.kind
    middle = Morpheme(last.text + first.text, last.form + first.form, kind, last.start, first.end)
    confidence = left.confidence * right.confidence
    return Word(left.text + right.text, left.start, right.end, confidence, (*before, middle, *after))
