"""The modified value difference metric: values are alike if they go with the same labels."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Differences:
    """`shares` has a row of label probabilities for each value of each feature, after a row of zeros.

    `rows[level, value]` is where that row begins, and `asked[level]` is the query's.
    """

    def __init__(self, instances: NDArray[Any], width: int) -> None:
        depth = instances.shape[1] - 2
        self.width = width
        rows = np.zeros((depth, int(instances[:, :depth].max(initial=0)) + 1), np.int32)
        tables, size = [np.zeros(width)], width
        for level in range(depth):
            values, places = np.unique(instances[:, level], return_inverse=True)
            counts = np.zeros((len(values), width))
            np.add.at(counts, (places, instances[:, depth]), instances[:, depth + 1])
            rows[level, values] = size + width * np.arange(len(values))
            tables.append((counts / counts.sum(1, keepdims=True)).ravel())
            size += counts.size
        self.span = rows.shape[1]
        self.rows = rows.ravel().data
        self.shares: Any = np.concatenate(tables).data
        self.asked = memoryview(array("i", [0]) * depth)

    def prepare(self, query: memoryview) -> None:
        for level in range(len(self.asked)):
            known = 0 <= query[level] < self.span
            self.asked[level] = self.rows[level * self.span + query[level]] if known else 0

    def between(self, level: int, value: int) -> float:
        """From 0 to 1. A value never seen is as far as can be from all."""
        asked, other = self.asked[level], self.rows[level * self.span + value]
        if not asked:
            return 1.0
        total = 0.0
        for label in range(self.width):
            total += abs(self.shares[asked + label] - self.shares[other + label])
        return min(total / 2, 1.0)
