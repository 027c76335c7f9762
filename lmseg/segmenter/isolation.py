"""Reads each word by its letters alone, so that it has one stem wherever it stands."""

from collections.abc import Callable

from lmseg.segmenter import loose
from lmseg.segmenter.features import WordType
from lmseg.segmenter.loose import Respeller, Speller
from lmseg.segmenter.scorer import Scorer
from lmseg.text.alphabet import Spelling


class Isolator(Respeller):
    """With `fold`, all the spellings that fold alike are read as one, but for those of a `kept` word."""

    def __init__(
        self, scorer: Scorer, open_speller: Callable[[], Speller] | None, fold: bool, kept: frozenset[str]
    ) -> None:
        Respeller.__init__(self, scorer, open_speller)
        self.fold = fold
        self.kept = frozenset([self.scorer.grammar.alphabet.fold(word) for word in kept])

    def word_type(self, spelling: Spelling) -> WordType:
        spelling.vowels = None  # a query seldom has them
        if spelling.letters in self.scorer.fixes:
            return self.scorer.word_type(spelling)
        if self.fold:
            spelling.letters = self._folded(spelling.letters)
            return self.scorer.word_type(spelling)
        word = self.scorer.word_type(spelling)
        if self.lean(word, spelling.letters) < loose.LIKELY:
            return word
        return self.scorer.read_as(spelling, self.with_dots(spelling.letters)) or word

    def _folded(self, letters: str) -> str:
        folded = self.scorer.grammar.alphabet.fold(letters)
        if folded in self.kept or (
            folded[1:] in self.kept and folded[:1] in self.scorer.grammar.clitic_chains
        ):
            return letters
        speller = self.opened()
        if speller is not None:
            return speller.alone(letters)
        letters = folded.replace(self.dotted, self.undotted)
        word = self.scorer.features.word_type(Spelling(letters))
        return self.with_dots(letters) if self.lean(word, letters) > 0 else letters
