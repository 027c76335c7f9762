"""Reads loosely spelt words as their standard spelling would be read. They still print as typed.

Only a final ه that may be a ة sets this off, so careful text costs next to nothing.
"""

from collections.abc import Callable
from typing import Protocol

from lmseg.segmenter import cache as entries
from lmseg.segmenter.features import WordType
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.scorer import Scorer
from lmseg.text.alphabet import Spelling

MASK = 0xFFFFFFFFFFFFFFFF
# In raw-text levels, how much commoner a word is with ة than with ه. 8 is twice as common.
NEVER = -256
POSSIBLE = -16
LIKELY = 32
CLEAR = 56
REACH = 8  # in a line that has a ة, the speller sees so many tokens beyond the suspects


class Speller(Protocol):
    def likeliest(self, text: str, start: int, end: int) -> dict[int, str]:
        """The standard letters of the words in a slice that need them, by where each word starts."""

    def alone(self, letters: str) -> str:
        """A word's commonest standard spelling, whatever letters of the sets it has."""


class Respeller:
    """With no speller, word frequencies decide, and only between ه and ة."""

    def __init__(self, scorer: Scorer, open_speller: Callable[[], Speller] | None) -> None:
        self.scorer = scorer
        self.open_speller = open_speller
        self.speller: Speller | None = None
        self.dotted = self.undotted = ""
        for _, rule in sorted(scorer.grammar.rules["suffix"].items()):
            if rule["kind"] == "feminine" and [len(rule["form"]), *map(len, rule.get("loose", []))] == [1, 1]:
                self.dotted, self.undotted = rule["form"], rule["loose"][0]

    def opened(self) -> Speller | None:
        if self.speller is None and self.open_speller is not None:
            self.speller = self.open_speller()
        return self.speller

    def word_type(self, spelling: Spelling) -> WordType:
        word = self.scorer.word_type(spelling)
        word.suspect = self.lean(word, spelling.letters) >= POSSIBLE
        return word

    def lean(self, word: WordType, letters: str) -> int:
        if len(letters) < 3 or not self.undotted or not letters.endswith(self.undotted):
            return NEVER
        twin = (word.key + ord(self.dotted) - ord(self.undotted)) & MASK
        return self.scorer.features.evidence.level(twin) - word.level

    def with_dots(self, letters: str) -> str:
        return letters[: len(letters) - 1] + self.dotted

    def standard(self, passage: Passage, first: int, end: int) -> dict[int, str]:
        """As `Speller.likeliest`, for the line of these tokens."""
        dots = passage.text.find(self.dotted, passage.starts[first], passage.ends[end - 1]) >= 0
        found, left, right, is_loose = {}, end, first, False
        for token in range(first, end):
            if passage.entries[token] & entries.SUSPECT:
                word = passage.word(token)
                assert word.best is not None
                lean = self.lean(word, word.best.word.letters)
                is_loose = is_loose or lean >= LIKELY
                if lean >= LIKELY or not dots:
                    left, right = min(left, token), token + 1
                if lean >= (CLEAR if dots else 1):
                    found[passage.starts[token]] = self.with_dots(word.best.word.letters)
        speller = self.opened() if left < right else None
        if speller is None:
            return found if is_loose else {}
        if not dots:
            left, right = first, end
        start, stop = passage.starts[max(left - REACH, first)], passage.ends[min(right + REACH, end) - 1]
        return speller.likeliest(passage.text, start, stop)
