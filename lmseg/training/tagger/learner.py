"""Learns a guide's weights: logistic regression for each head, by AdaGrad with dropout."""

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.tagger import guide
from lmseg.text import hashing

RATE = 0.08
DROPOUT = 0.4
# A label whose probability is this near to right is left alone, which keeps the weights sparse.
NEGLIGIBLE = 0.06


class Learner:
    """An example has a position for each template, and for each head a label or -1."""

    def __init__(self, size: int, heads: list[int], templates: int) -> None:
        self.width = sum(heads)
        self.templates = templates
        self.bounds = memoryview(array("i", np.cumsum([0, *heads])))
        # A weight, then the sum of its squared gradients.
        self.store = np.tile(np.array([0, 0.05], np.float32), size + guide.padded(self.width))
        self.state: Any = self.store.data
        self.scores: Any = memoryview(array("d", [0]) * self.width)
        self.kept = memoryview(array("q", [0]) * templates)
        self.random = 1
        self.rate, self.dropout, self.negligible = RATE, DROPOUT, NEGLIGIBLE

    def weights(self) -> NDArray[np.int8]:
        scaled = np.rint(self.store[::2] * (guide.STEPS * (1 - self.dropout)))
        return np.asarray(scaled.clip(-127, 127), np.int8)

    def learn(self, positions: memoryview, labels: memoryview, order: memoryview) -> None:
        heads = len(self.bounds) - 1
        for step in range(len(order)):
            example = order[step]
            count = self._score(positions, example * self.templates)
            for head in range(heads):
                if labels[example * heads + head] >= 0:
                    self._update(head, self.bounds[head] + labels[example * heads + head], count)

    def _score(self, positions: memoryview, first: int) -> int:
        """Returns how many templates are kept."""
        count = 0
        for template in range(first, first + self.templates):
            self.random = hashing.mix(self.random, template)
            self.kept[count] = 2 * positions[template]
            count += (self.random >> 48) >= self.dropout * 65536
        for label in range(self.width):
            self.scores[label] = 0
        for template in range(count):
            start = self.kept[template]
            for label in range(self.width):
                self.scores[label] += self.state[start + 2 * label]
        return count

    def _update(self, head: int, right: int, count: int) -> None:
        first, end = self.bounds[head], self.bounds[head + 1]
        top, total = self.scores[first], 0.0
        for label in range(first, end):
            top = max(top, self.scores[label])
        for label in range(first, end):
            self.scores[label] = math.exp(self.scores[label] - top)
            total += self.scores[label]
        for label in range(first, end):
            gradient = (label == right) - self.scores[label] / total
            if abs(gradient) > self.negligible:
                for template in range(count):
                    place = self.kept[template] + 2 * label
                    self.state[place + 1] += gradient * gradient
                    self.state[place] += self.rate * gradient / math.sqrt(self.state[place + 1])
