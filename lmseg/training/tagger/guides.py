"""Collects a guide's examples, and learns from them."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.tagger.guide import Templates
from lmseg.tagger.sheet import Context
from lmseg.training.tagger.learner import Learner

EPOCHS = 10
# Weights for each example, and the most in all.
ROOM = {"guesser": (8, 1_500_000), "tag": (12, 2_000_000), "feature": (12, 1_500_000)}


class Course:
    """Each example has a fold, and the chance that an epoch includes it."""

    def __init__(self, name: str, templates: list[list[int]], heads: list[int], expected: int) -> None:
        each, most = ROOM[name]
        self.size = min(each * expected + 50_000, most)
        self.templates = Templates(templates, self.size)
        self.heads = heads
        self.positions = bytearray()
        self.labels = array("h")
        self.folds = array("b")
        self.chances = array("f")

    def add(self, context: Context, fold: int = 0, chance: float = 1.0) -> None:
        self.positions += self.templates.positions(context)
        self.labels.extend([-1] * len(self.heads))
        self.folds.append(fold)
        self.chances.append(chance)

    def label(self, head: int, label: int) -> None:
        """Of the last example."""
        self.labels[head - len(self.heads)] = label

    def learn(self, without: int = -1) -> NDArray[Any]:
        learner = Learner(self.size, self.heads, self.templates.count)
        generator = np.random.default_rng(0)
        positions, chances = np.frombuffer(self.positions, np.uint32), np.array(self.chances)
        for _ in range(EPOCHS):
            included = (np.array(self.folds) != without) & (generator.random(len(chances)) < chances)
            order = generator.permutation(np.flatnonzero(included))
            learner.learn(positions.data, memoryview(self.labels), order.data)
        return learner.weights()
