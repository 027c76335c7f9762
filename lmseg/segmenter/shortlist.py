"""The rivals of a token that are still worth a search once its neighbours are seen."""

import math
from array import array

from lmseg.morphology.grammar import Reading
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.scorer import Scorer


class Shortlist:
    """`readings[:count]`, and their `scores` without the trigram's part."""

    def __init__(self, scorer: Scorer, margin: float) -> None:
        self.scorer = scorer
        self.margin = round(margin * scorer.nat)
        self.readings: list[Reading] = []
        self.scores = memoryview(array("q", [0]) * 64)
        self.count = 0

    def fill(self, passage: Passage, token: int, weigh: bool) -> int:
        """Returns the count, which is 0 at the end of a line."""
        self.count = 0
        if passage.is_break(token):
            return 0
        word = passage.word(token)
        reading = word.best
        if reading is not None and reading.rival is None:
            self._append(reading, 0)
            return 1
        before = self.scorer.edge if passage.is_break(token - 1) else passage.word(token - 1)
        after = self.scorer.edge if passage.is_break(token + 1) else passage.word(token + 1)
        register = passage.register(token)
        while reading is not None:
            self._append(reading, reading.score + self.scorer.context(word, reading, before, after, register))
            reading = reading.rival
        lost = self._prune(weigh)
        if weigh and lost:
            passage.doubts[token] = word.doubt + (1 - word.doubt) * lost
        return self.count

    def _append(self, reading: Reading, score: int) -> None:
        if self.count == len(self.readings):
            self.readings.append(reading)
            if self.count == len(self.scores):
                self.scores = memoryview(array("q", list(self.scores) * 2))
        self.readings[self.count] = reading
        self.scores[self.count] = score
        self.count += 1

    def _estimate(self, place: int) -> int:
        reading = self.readings[place]
        return self.scores[place] + reading.alone

    def _prune(self, weigh: bool) -> float:
        """If asked to `weigh`, returns the share of probability that goes with those left out."""
        count, self.count = self.count, 0
        best = self._estimate(0)
        for place in range(1, count):
            best = max(best, self._estimate(place))
        kept = lost = 0.0
        for place in range(count):
            behind = best - self._estimate(place)
            share = math.exp(-behind / self.scorer.nat) if weigh else 1.0
            if behind <= self.margin:
                self._append(self.readings[place], self.scores[place])
                kept += share
            else:
                lost += share
        return lost / (kept + lost)
