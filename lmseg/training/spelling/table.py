"""Weights while they are learnt: the whole table, in floating point, with AdaGrad's sums."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.spelling import weights as stored
from lmseg.spelling.weights import Weights

DAMPING = 0.3  # added to the sum of a weight's squared gradients
CHUNK = 4096  # spans packed at a time


class Table(Weights):
    """`values[2 * place]` is a weight, and the next value the sum of its squared gradients."""

    def __init__(self, most_weights: int) -> None:
        Weights.__init__(self, np.zeros(most_weights, np.uint16))
        self.array = np.zeros(2 * stored.SPAN * self.spans, np.float32)
        self.values: memoryview[Any] = self.array.data
        self.limit = 127 / stored.STEPS

    def total(self, choice: int) -> float:
        total = 0.0
        for feature in range(self.count):
            total += self.values[2 * (self.found[feature] + choice)]
        return total

    def step(self, choice: int, gradient: float, rate: float) -> None:
        for feature in range(self.count):
            place = 2 * (self.found[feature] + choice)
            self.values[place + 1] += gradient * gradient
            weight = self.values[place] + rate * gradient / math.sqrt(DAMPING + self.values[place + 1])
            self.values[place] = min(max(weight, -self.limit), self.limit)

    def packed(self) -> NDArray[np.uint16]:
        """The cells that `Weights` reads. A weight matters by its size and by how often it was in doubt."""
        spans = self.array.reshape(-1, stored.SPAN, 2)
        parts = []
        for start in range(0, len(spans), CHUNK):
            weights, squares = spans[start : start + CHUNK].transpose(2, 0, 1)
            worth = weights * weights * np.sqrt(DAMPING + squares)
            places = np.argsort(-worth, axis=1, kind="stable")[:, : stored.CELLS]
            steps = np.rint(np.take_along_axis(weights, places, 1) * stored.STEPS).astype(np.int64)
            parts.append((places << 8 | steps + 128).astype(np.uint16).ravel())
        return np.concatenate(parts)
