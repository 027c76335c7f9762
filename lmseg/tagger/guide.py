# cython: boundscheck=False
"""A linear model over hashed templates. Its guess is one of the memory's features, and decides nothing.

A template's cells hash to a position in `weights`, where a weight for each label follows. These runs
overlap, which does little harm, since training changes few weights of each.
"""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.lm.index import view
from lmseg.tagger.sheet import Context

MASK = 0xFFFFFFFFFFFFFFFF
STIR = 0xD6E8FEB86659FD93
STEPS = 24  # of a weight, to a natural logarithm


def padded(width: int) -> int:
    """A run of weights is a whole number of vector registers long."""
    return -(-width // 16) * 16


class Templates:
    """Template n joins `slots[bounds[n]:bounds[n + 1]]`. `locate` fills `found` with their positions."""

    def __init__(self, templates: list[list[int]], size: int) -> None:
        self.count = len(templates)
        self.size = size
        self.slots = memoryview(array("i", [slot for template in templates for slot in template]))
        self.bounds = memoryview(array("i", np.cumsum([0, *map(len, templates)])))
        self.found = memoryview(array("I", [0]) * self.count)

    def locate(self, context: Context) -> None:
        for template in range(self.count):
            key = (template * STIR) & MASK
            for place in range(self.bounds[template], self.bounds[template + 1]):
                key = ((key ^ (key >> 32) ^ context.cell(self.slots[place])) * STIR) & MASK
            self.found[template] = ((key >> 32) * self.size) >> 32

    def positions(self, context: Context) -> bytes:
        self.locate(context)
        return bytes(self.found)


class Guide:
    """`scores` has a place for each label of each head. `rank` sets `best`, `second` and `margin`."""

    def __init__(self, templates: list[list[int]], weights: NDArray[Any], width: int) -> None:
        width = padded(width)
        if not 0 < width < len(weights) < 1 << 31:  # this is what keeps `score` in bounds
            raise LmsegError("The model's tagger has too few weights. Train the model again.")
        self.templates = Templates(templates, len(weights) - width)
        self.weights = view(weights, np.int8)
        self.width = width
        self.scores = memoryview(array("h", [0]) * width)
        self.best = self.second = self.margin = 0

    def score(self, context: Context) -> None:
        templates, scores, weights, width = self.templates, self.scores, self.weights, self.width
        templates.locate(context)
        for label in range(width):
            scores[label] = 0
        for template in range(templates.count):
            start = templates.found[template]
            for label in range(width):
                scores[label] += weights[start + label]

    def rank(self, first: int, count: int) -> None:
        """Among the labels of one head, numbered from 0. The margin is in natural logarithms."""
        best = second = 0
        top = runner_up = -(1 << 15)
        for label in range(min(count, self.width - first)):
            score = self.scores[first + label]
            if score > top:
                second, runner_up, best, top = best, top, label, score
            elif score > runner_up:
                second, runner_up = label, score
        self.best, self.second, self.margin = best, second, (top - runner_up) // STEPS
