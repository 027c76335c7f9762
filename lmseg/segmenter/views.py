"""Makes the table of a decoded passage's words."""

import math

from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter import cache as entries
from lmseg.segmenter.passage import Passage
from lmseg.text import buckwalter, foreign
from lmseg.text.alphabet import Spelling
from lmseg.text.table import Cut, Table

LITERAL_KINDS = {
    foreign.NUMBER: "digits",
    foreign.FOREIGN: "foreign",
    foreign.STOP: "punctuation",
    foreign.PUNCTUATION: "punctuation",
}
KEPT_TYPES = 1 << 16


class Viewer:
    """`calibration` is the slope and intercept that turn the model's log odds into observed ones."""

    def __init__(self, printer: Printer, calibration: list[float], latin: bool) -> None:
        self.printer = printer
        self.slope, self.intercept = calibration
        self.latin = latin
        # Two places for each type, by its number: for its best reading, and for the last of its others.
        self.cuts: list[Cut | None] = []
        self.mixed = False  # input was transliterated, so one type may be typed in two scripts

    def in_script(self, text: str) -> str:
        return buckwalter.to_latin(text) if self.latin else text

    def text(self, passage: Passage) -> str:
        return self.in_script(passage.render(self.printer))

    def table(self, passage: Passage, source: str, offset: int) -> Table:
        """`source` holds the passage, as typed, from `offset` on."""
        if not self.cuts:
            self.cuts = [None] * (2 * KEPT_TYPES)
        self.mixed = self.mixed or not source.startswith(passage.text, offset)
        table = Table()
        for token in range(passage.size):
            reading = passage.readings[token]
            if reading is None:
                continue
            start, entry = passage.starts[token] + offset, passage.entries[token]
            contested = entry & entries.CONTESTED
            place = 2 * ((entry >> 3) & (KEPT_TYPES - 1))
            place += contested and reading is not passage.word(token).best
            cut = self.cuts[place]
            if (
                cut is None
                or cut.reading is not reading
                or (self.mixed and not source.startswith(cut.text, start))
            ):
                cut = self._cut(reading, source[start : passage.ends[token] + offset])
                cut.confidence = self.confidence(passage, token)
                self.cuts[place] = cut
            confidence = self.confidence(passage, token) if contested else cut.confidence
            if passage.is_glued(token):
                table.glue(cut, confidence)
            else:
                table.add(cut, start, confidence)
        return table

    def _cut(self, reading: Reading, text: str) -> Cut:
        found = []
        for form, kind, first, last in self.printer.pieces(reading):
            left, right = _boundary(reading.word, first, len(text)), _boundary(reading.word, last, len(text))
            if reading.literal and kind == "stem":
                kind = LITERAL_KINDS[foreign.token_class(reading.written_stem())]
            found.append((text[left:right], self.in_script(form), kind, left, right))
        cut = Cut(text, tuple(found))
        cut.reading = reading
        return cut

    def probability(self, passage: Passage, token: int) -> float:
        """The model's own probability that the token prints as it does."""
        chosen = passage.readings[token]
        assert chosen is not None
        share = 1.0
        if token in passage.rivals and passage.entries[token] & entries.CONTESTED:
            share = 0.0
            for rival, probability in passage.rivals[token]:
                share += probability * (
                    rival is chosen or self.printer.text(rival) == self.printer.text(chosen)
                )
        doubt: float = passage.doubts.get(token, passage.word(token).doubt)
        return share * (1 - doubt)

    def confidence(self, passage: Passage, token: int) -> float:
        reading = passage.readings[token]
        if reading is not None and reading.literal:
            return 1.0
        return calibrated(self.probability(passage, token), self.slope, self.intercept)


def _boundary(word: Spelling, letters: int, length: int) -> int:
    """The offset after so many letters of a word that is typed in `length` characters."""
    if letters == len(word.letters):
        return length
    if word.origins is None or not letters:
        return letters
    # A ligature that holds letters of two pieces goes with the first.
    return min(max(word.origins[letters], word.origins[letters - 1] + 1), length)


def calibrated(probability: float, slope: float, intercept: float) -> float:
    return 1 / (1 + math.exp(-slope * log_odds(probability) - intercept))


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-5), 1 - 1e-5)
    return math.log(probability / (1 - probability))
