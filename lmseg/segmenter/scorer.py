"""Scores each word type's readings once, and keeps those that context could still favour."""

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.lm import trigram
from lmseg.lm.index import view
from lmseg.lm.tokens import UNIT
from lmseg.lm.trigram import LanguageModel
from lmseg.morphology.grammar import Reading
from lmseg.segmenter.features import Features, WordType
from lmseg.segmenter.morphemes import Morphemes
from lmseg.text.alphabet import Spelling

# A total score is in units of 1/NAT of a natural logarithm. The trigram's weight is in 1/LM_STEPS,
# and a learnt weight in 1/WEIGHT_STEPS.
LM_STEPS = 256
WEIGHT_STEPS = 48
NAT = UNIT * LM_STEPS
WEIGHT = NAT // WEIGHT_STEPS
UNKNOWN_STEM = round(math.log(1e-9) * NAT)  # the trigram scorer's price for a stem it has not seen
NO_PRUNING = 1e6  # as a margin
VOWEL_CLASH = -14 * NAT

Signature = tuple[int, int, int]


def signature(reading: Reading) -> Signature:
    """Tells the readings of one word apart."""
    return reading.prefix.index, reading.suffix.index, reading.stem_key


def _analysis(reading: Reading) -> tuple[int, int, int, bool]:
    """What a reading has in common with its like in another spelling of the word."""
    return reading.prefix.key, reading.suffix.key, reading.stem_key, reading.rewrite is None


class Scorer:
    """With no `weights`, the language model alone decides. `margin` is in natural logarithms."""

    def __init__(
        self,
        features: Features,
        lm: LanguageModel,
        weights: NDArray[Any] | None,
        lm_weight: int,
        margin: float,
        fixes: dict[str, set[Signature]],
    ) -> None:
        self.features = features
        self.grammar = features.grammar
        self.morphemes = Morphemes(self.grammar, lm)
        self.lm = lm
        self.learnt = weights is not None
        self.weights = view(np.zeros(1, np.int8) if weights is None else weights, np.int8)
        self.lm_weight = lm_weight if self.learnt else LM_STEPS
        self.margin = round(margin * NAT)
        self.horizon = max(self.margin, 7 * NAT)  # beyond this, a reading adds no doubt either
        self.hasty = self.learnt and margin < NO_PRUNING
        self.fixes = fixes
        self.totals = memoryview(array("q", [0]) * 64)
        self.weight_unit = WEIGHT
        self.nat = NAT
        self.edge = WordType(0)  # stands beyond either end of a line

    def _weight(self) -> int:
        total = 0
        for position in range(self.features.count):
            total += self.weights[self.features.found[position]]
        return total * self.weight_unit

    def context(
        self, word: WordType, reading: Reading, before: WordType, after: WordType, register: int
    ) -> int:
        if not self.learnt:
            return 0
        self.features.describe_context(word, reading, before, after, register)
        return self._weight()

    def _score(self, word: WordType, reading: Reading) -> None:
        """Set the part of a reading's score that no neighbour changes."""
        if self.learnt:
            self.features.describe(word, reading)
            reading.score = self._weight()
            if reading.word.vowels is not None:
                reading.score += VOWEL_CLASH * self.features.vowel_clashes(reading, reading.word.vowels)
        if self.lm is not self.features.vocabulary:
            reading.stem_id = self.morphemes.stem_id(reading)
        if not self.learnt and reading.stem_id == self.lm.unknown:
            reading.score = UNKNOWN_STEM

    def word_type(self, spelling: Spelling) -> WordType:
        word = self.features.word_type(spelling)
        fixed = self.fixes.get(spelling.letters) if self.fixes else None
        readings = self.grammar.readings(spelling, fixed is not None)
        if fixed is not None:
            readings = [each for each in readings if signature(each) in fixed]
        readings = self._plausible(readings)
        if len(readings) > len(self.totals):
            self.totals = memoryview(array("q", [0]) * len(readings))
        top = 0
        for position in range(len(readings)):
            reading = readings[position]
            self._score(word, reading)
            self.totals[position] = reading.score
            if self.totals[position] > self.totals[top]:
                top = position
        self._keep_rivals(word, readings, self._add_trigram(readings, top))
        return word

    def read_as(self, typed: Spelling, standard: str) -> WordType | None:
        """The type of a word's standard spelling, with readings that hold the typed letters.

        None, if the rules cannot read the typed word in any of those ways, or a user has fixed it.
        """
        if typed.letters in self.fixes:
            return None
        spelling = Spelling(standard)
        spelling.vowels = typed.vowels
        word = self.word_type(spelling)
        own = {}
        for each in self.grammar.readings(typed, True):
            own[_analysis(each)] = each
        model, last = word.best, None
        word.best = None
        while model is not None:
            reading = own.pop(_analysis(model), None)
            if reading is not None:
                reading.stem_id, reading.score, reading.alone = model.stem_id, model.score, model.alone
                if last is None:
                    word.best = reading
                else:
                    last.rival = reading
                last = reading
            model = model.rival
        return None if last is None else word

    def _plausible(self, readings: list[Reading]) -> list[Reading]:
        """Look the stems up. Beside a known stem of some length, a baseless reading is not scored."""
        vocabulary = self.features.vocabulary
        anchored = False
        for reading in readings:
            reading.stem_id = vocabulary.find(reading.stem_key)
            anchored = anchored or (reading.stem_id != vocabulary.unknown and reading.stem_length > 2)
        if not (anchored and self.hasty):
            return readings
        return [reading for reading in readings if not self.features.is_baseless(reading)]

    def _add_trigram(self, readings: list[Reading], top: int) -> int:
        """Add each reading's trigram score out of context to `totals`, and return the best."""
        best = top
        self.totals[top] += self._score_alone(readings[top])
        for position in range(len(readings)):
            # The trigram can only lower a score, so one that is hopeless already is spared it.
            if position != top and self.totals[best] - self.totals[position] <= self.horizon:
                self.totals[position] += self._score_alone(readings[position])
                if self.totals[position] > self.totals[best]:
                    best = position
        return best

    def _score_alone(self, reading: Reading) -> int:
        reading.alone = self.lm_weight * self.morphemes.walk(reading, trigram.BLANK)
        return reading.alone

    def _keep_rivals(self, word: WordType, readings: list[Reading], best: int) -> None:
        word.best = last = readings[best]
        kept, lost = 1.0, 0.0
        for position in range(len(readings)):
            behind = self.totals[best] - self.totals[position]
            if position == best or behind > self.horizon:
                continue
            share = math.exp(-behind / self.nat)
            if behind > self.margin:
                lost += share
            else:
                kept += share
                last.rival = readings[position]
                last = readings[position]
        word.doubt = lost / (kept + lost)

    def literal_type(self, clitics: str, token: str) -> WordType:
        reading = self.grammar.literal(clitics, token)
        reading.stem_id = self.morphemes.stem_id(reading)
        word = WordType(reading.stem_key)
        word.best = reading
        return word
