"""A log-linear choice among the letters of one set, over hashed features."""

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.lm.index import view
from lmseg.text import hashing

STEPS = 24  # stored weights are in 1/STEPS of a natural logarithm
COST_STEPS = 1024
SPAN = 256
CELLS = 8
LANES = 0x0001000100010001
MOST_FEATURES = 256
MOST_CHOICES = 4


class Weights:
    """A feature is a place in a vast table, followed by a weight for each choice but the first.

    Of each SPAN places, only the CELLS weights that matter most are stored. A cell holds 8 bits of
    place within the span, then 8 of weight, to which 128 is added.
    """

    def __init__(self, cells: NDArray[Any]) -> None:
        self.spans = len(cells) // CELLS
        self.fours = np.frombuffer(view(cells, np.uint16), np.uint64, 2 * self.spans).data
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
            span = (value >> 32) * self.spans >> 32
            self.found[self.count] = SPAN * span + ((value & 0xFFFF) * (SPAN - self.size) >> 16)
            self.count += 1

    def total(self, choice: int) -> float:
        """Four cells are compared at a time, each in its own 16 bits of a number."""
        matches = weights = 0
        for feature in range(self.count):
            place = self.found[feature] + choice
            wanted = (place & 255) * LANES
            for half in range(2):
                cells = self.fours[2 * (place >> 8) + half]
                differences = (cells >> 8 & 255 * LANES) ^ wanted
                equal = ((differences + 255 * LANES) >> 8 & LANES) ^ LANES  # any other carries into bit 8
                matches += equal
                weights += cells & 255 * equal
        return (lane_sum(weights) - 128 * lane_sum(matches)) / STEPS

    def weigh(self, costs: int) -> None:
        """Fill `shares` with each choice's probability, from the features added and packed `costs`."""
        top = self.shares[0] = -cost_of(costs, 0)
        for choice in range(1, self.size):
            self.shares[choice] = self.total(choice) - cost_of(costs, choice)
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


def lane_sum(lanes: int) -> int:
    return (lanes & 0xFFFF) + (lanes >> 16 & 0xFFFF) + (lanes >> 32 & 0xFFFF) + (lanes >> 48 & 0xFFFF)


def cost_of(costs: int, choice: int) -> float:
    return (costs >> 16 * choice & 0xFFFF) / COST_STEPS
