"""Learns the candidate weights: a log-linear model, by AdaGrad, from partly labelled words.

An example allows a set of readings, and the model maximises their summed probability. The
trigram's score, with the neighbours as labelled, is one more feature, whose weight is learnt too.
"""

import math
from array import array
from typing import Any

from lmseg.lm import trigram
from lmseg.lm.tokens import UNIT
from lmseg.morphology.grammar import Reading
from lmseg.segmenter import features as templates
from lmseg.segmenter.features import Features, WordType
from lmseg.segmenter.morphemes import Morphemes
from lmseg.segmenter.scorer import WEIGHT_STEPS
from lmseg.text import hashing

MOST_READINGS = 128
STRIDE = 320  # room for one reading's features
RATE = 0.04
LM_RATE = 0.02
DROPOUT = 35  # in 100 updates, those that must do without the word's own identity
NEGLIGIBLE = 0.002


class Example:
    """A token. `allowed` has a byte for each reading; `chosen` is the one that counts as its label."""

    def __init__(self, word: WordType, readings: list[Reading], allowed: bytes, weight: float) -> None:
        self.word = word
        self.readings = readings
        self.allowed = allowed
        self.weight = weight
        self.before = self.after = word
        self.chosen: Reading | None = readings[0] if len(readings) == 1 else None
        self.fold = self.register = 0
        self.offset = -1  # of its trigram scores, in the learner

    def teaches(self) -> bool:
        return (
            self.weight > 0 and 1 in self.allowed and 0 in self.allowed and len(self.allowed) <= MOST_READINGS
        )


class Learner:
    """`folds[k]` describes the examples of fold k, with a vocabulary that has not seen them."""

    def __init__(self, folds: list[Features], bits: int, size: int) -> None:
        self.folds = folds
        # Each weight lies beside the sum of its squared gradients.
        self.table: memoryview[Any] = memoryview(array("f", [0.0, 0.1]) * (1 << bits))
        self.lm_scores: memoryview[Any] = memoryview(array("f", [0.0]) * (size + 1))
        self.lm_size = 0
        self.lm_weight = 0.0
        self.lm_squares = 1.0
        self.found = memoryview(array("I", [0]) * (MOST_READINGS * STRIDE))
        self.counts = memoryview(array("i", [0]) * MOST_READINGS)
        self.shares: memoryview[Any] = memoryview(array("d", [0.0]) * MOST_READINGS)
        self.limit = 127 / WEIGHT_STEPS
        self.steps = 0

    def score_in_context(self, sentence: list[Example], morphemes: Morphemes, whole: bool) -> None:
        """Store each reading's trigram score. A sentence that is not `whole` has no start or end."""
        lm = morphemes.lm
        state = lm.start if whole else trigram.BLANK
        for position in range(len(sentence)):
            example = sentence[position]
            if example.teaches():
                example.offset = self.lm_size
                for reading in example.readings:
                    total = self._walk(morphemes, example.fold, reading, state)
                    if position + 1 < len(sentence):
                        following = sentence[position + 1]
                        total += self._walk(morphemes, example.fold, following.chosen, lm.state)
                    elif whole:
                        total += lm.score(lm.state, lm.end)
                    self.lm_scores[self.lm_size] = total / UNIT
                    self.lm_size += 1
            self._walk(morphemes, example.fold, example.chosen, state)
            state = lm.state

    def _walk(self, morphemes: Morphemes, fold: int, reading: Reading | None, state: int) -> int:
        if reading is None:
            morphemes.lm.state = trigram.BLANK
            return 0
        features = self.folds[fold]
        reading.stem_id = features.vocabulary.find(reading.stem_key)
        return morphemes.walk(reading, state)

    def _score(self, example: Example, skipped: int) -> None:
        """Fill `found` with each reading's features, and `shares` with its score."""
        features = self.folds[example.fold]
        for row in range(len(example.readings)):
            reading = example.readings[row]
            self.counts[row] = 0
            reading.stem_id = features.vocabulary.find(reading.stem_key)
            features.describe(example.word, reading)
            total = self._collect(features, row, skipped)
            features.describe_context(example.word, reading, example.before, example.after, example.register)
            total += self._collect(features, row, 0)
            if example.offset >= 0:
                total += self.lm_weight * self.lm_scores[example.offset + row]
            self.shares[row] = total

    def _collect(self, features: Features, row: int, skipped: int) -> float:
        total = 0.0
        for position in range(skipped, features.count):
            slot = 2 * features.found[position]
            self.found[row * STRIDE + self.counts[row]] = slot
            self.counts[row] += 1
            total += self.table[slot]
        return total

    def choose(self, example: Example) -> None:
        """Label an example with the best reading that it allows."""
        if example.allowed.count(1) == 1:
            example.chosen = example.readings[example.allowed.index(1)]
        elif 1 in example.allowed and len(example.allowed) <= MOST_READINGS:
            self._score(example, 0)
            best = -1
            for row in range(len(example.readings)):
                if example.allowed[row] and (best < 0 or self.shares[row] > self.shares[best]):
                    best = row
            example.chosen = example.readings[best]

    def learn(self, examples: list[Example]) -> float:
        """One pass. Returns the mean loss."""
        loss = 0.0
        for example in examples:
            self.steps += 1
            dropped = hashing.mix(self.steps, 0) % 100 < DROPOUT
            self._score(example, templates.LEXICAL if dropped else 0)
            loss += self._update(example)
        return loss / max(len(examples), 1)

    def _update(self, example: Example) -> float:
        size = len(example.readings)
        top = self.shares[0]
        for row in range(size):
            top = max(top, self.shares[row])
        total = right = 0.0
        for row in range(size):
            self.shares[row] = math.exp(max(self.shares[row] - top, -60.0))
            total += self.shares[row]
            right += self.shares[row] * example.allowed[row]
        lm_gradient = 0.0
        for row in range(size):
            gradient = example.weight * self.shares[row] * (example.allowed[row] / right - 1 / total)
            if example.offset >= 0:
                lm_gradient += gradient * self.lm_scores[example.offset + row]
            if abs(gradient) > NEGLIGIBLE:
                self._step(row, gradient)
        self.lm_squares += lm_gradient * lm_gradient
        self.lm_weight = max(self.lm_weight + LM_RATE * lm_gradient / math.sqrt(self.lm_squares), 0.0)
        return math.log(total / right)

    def _step(self, row: int, gradient: float) -> None:
        for position in range(row * STRIDE, row * STRIDE + self.counts[row]):
            slot = self.found[position]
            self.table[slot + 1] += gradient * gradient
            weight = self.table[slot] + RATE * gradient / math.sqrt(self.table[slot + 1])
            self.table[slot] = min(max(weight, -self.limit), self.limit)
