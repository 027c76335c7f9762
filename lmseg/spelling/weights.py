"""A log-linear choice among the letters of one set, over hashed features."""

import math
from array import array
from typing import Any

from lmseg.text import hashing

STEPS = 16  # stored weights are in 1/STEPS of a natural logarithm
COST_STEPS = 1024
MOST_FEATURES = 256
MOST_CHOICES = 4


class Weights:
    """A feature is a place in `table`, followed by a weight for each choice but the first."""

    def __init__(self, table: Any) -> None:
        self.table: memoryview[Any] = table.data
        self.room = len(table) - MOST_CHOICES
        self.found = memoryview(array("I", [0]) * MOST_FEATURES)
        self.count = 0
        self.size = 0
        self.salt = 0
        self.shares: memoryview[Any] = memoryview(array("d", [0.0]) * MOST_CHOICES)

    def begin(self, first: int, size: int) -> None:
        """Start on a choice within the set whose first letter has this number."""
        self.count, self.size, self.salt = 0, size, first << 8

    def add(self, template: int, first: int, second: int) -> None:
        if self.count < MOST_FEATURES:
            value = hashing.mix(hashing.mix(self.salt + template, first), second)
            self.found[self.count] = (value >> 32) * self.room >> 32
            self.count += 1

    def weigh(self, costs: int) -> None:
        """Fill `shares` with each choice's probability, from the features added and packed `costs`."""
        top = -1e9
        for choice in range(self.size):
            total = 0.0
            for feature in range(self.count if choice else 0):
                total += self.table[self.found[feature] + choice]
            self.shares[choice] = total - cost_of(costs, choice)
            top = max(top, self.shares[choice])
        for choice in range(self.size):
            self.shares[choice] = math.exp(self.shares[choice] - top)
        self.normalize()

    def normalize(self) -> None:
        total = 0.0
        for choice in range(self.size):
            total += self.shares[choice]
        for choice in range(self.size):
            self.shares[choice] /= total

    def best(self) -> int:
        best = 0
        for choice in range(1, self.size):
            if self.shares[choice] > self.shares[best]:
                best = choice
        return best

    def costs(self) -> int:
        """The `shares`, packed."""
        packed = 0
        for choice in range(self.size):
            cost = int(-COST_STEPS * math.log(max(self.shares[choice], 1e-9)))
            packed |= cost << 16 * choice
        return packed


def cost_of(costs: int, choice: int) -> float:
    return (costs >> 16 * choice & 0xFFFF) / COST_STEPS
