"""The rivals of a token that are still worth a search once its neighbours are seen."""

import math
from array import array

from lmseg.morphology.grammar import Reading
from lmseg.segmenter import features
from lmseg.segmenter.features import WordType
from lmseg.segmenter.scorer import Scorer


class Shortlist:
    """`readings[:count]`, and their `scores` without the trigram's part."""

    def __init__(self, scorer: Scorer, margin: float) -> None:
        self.scorer = scorer
        self.margin = round(margin * scorer.nat)
        self.readings: list[Reading] = []
        self.scores = memoryview(array("q", [0]) * 64)
        self.count = 0
        self.doubt = 0.0  # the share of probability that went to all the readings left out

    def fill(self, words: list[WordType], token: int, weigh: bool) -> None:
        word = words[token]
        before = words[token - 1] if token else self.scorer.edge
        after = words[token + 1] if token + 1 < len(words) else self.scorer.edge
        self.count = 0
        self.doubt = word.doubt
        reading = word.best
        contested = reading is not None and reading.rival is not None
        register = features.register_of(words, token, self.scorer.edge) if contested else 0
        while reading is not None:
            self._append(
                reading,
                reading.score + self.scorer.context(word, reading, before, after, register)
                if contested
                else 0,
            )
            reading = reading.rival
        if contested:
            self._prune(weigh)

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

    def _prune(self, weigh: bool) -> None:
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
        self.doubt += (1 - self.doubt) * lost / (kept + lost)
