"""IB1: stored instances, and an exact search for those at the k nearest distances.

The instances form a trie, with the weightiest feature at its root. A search follows the matching
branch first, and leaves any branch that is already farther than the k-th distance found. Distances
are integers, so ties are exact.
"""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.tagger.differences import Differences

UNIT = 1 << 32  # a distance of 1
FAR = 1 << 62
VOTES = ["majority", "inverse", "linear"]
EPSILON = 2.220446049250313e-16  # as in TiMBL, for the inverse of a distance of 0


class Memory:
    """A row of `instances` is its values, its label and its count. Rows are sorted, and distinct.

    Node n has the value `values[n]`, and leads to the nodes from `firsts[n]` to `ends[n]`; on the last
    level, to those rows. Node 0 is the root. A value is any number below 2**31, and -1 matches none.
    """

    def __init__(
        self, instances: NDArray[Any], weights: list[float], metric: str, k: int, votes: str
    ) -> None:
        self.instances = instances
        self.depth = len(weights)
        self.k = k
        self.votes = VOTES.index(votes)
        scaled = [round(weight * UNIT) for weight in weights]
        self.weights = memoryview(array("q", scaled))
        self.remaining = memoryview(array("q", [sum(scaled[level:]) for level in range(self.depth + 1)]))
        self.values, self.firsts, self.ends = _trie(instances, self.depth)
        self.labels = instances[:, self.depth].astype(np.int32).data
        self.counts = instances[:, self.depth + 1].astype(np.int32).data
        self.priors = np.bincount(self.labels, self.counts, 1).astype(np.int64).data
        self.width = len(self.priors)
        self.differences = Differences(instances, self.width) if metric == "mvdm" else None
        self.query = memoryview(array("i", [0]) * self.depth)
        # The distances found, nearest first, and for each a tally of labels.
        self.distances = memoryview(array("q", [0]) * (k + 1))
        self.tallies = memoryview(array("q", [0]) * ((k + 1) * self.width))
        self.found = 0
        self.bound = 0
        self.any_will_do = False
        self.met: list[tuple[int, int]] | None = None

    def ask(self, values: list[int]) -> None:
        """Set the query, which the methods below answer."""
        for level in range(self.depth):
            self.query[level] = values[level]

    def _start(self, bound: int, any_will_do: bool) -> None:
        self.found, self.bound, self.any_will_do = 0, bound, any_will_do
        if self.differences is not None:
            self.differences.prepare(self.query)
        self._search(0, 0, 0)

    def is_near(self, limit: int) -> bool:
        """Whether any instance lies within the limit."""
        self._start(limit, True)
        return self.bound < 0 <= limit

    def classify(self, limit: int) -> int:
        """The label with most votes, or -1 with no instance within the limit. The commoner wins a tie."""
        self._start(limit, False)
        best, most = -1, 0.0
        for label in range(self.width):
            total = 0.0
            for rank in range(self.found):
                total += self.tallies[rank * self.width + label] * self._vote(rank)
            if total > most or (total == most > 0 and self.priors[label] > self.priors[best]):
                best, most = label, total
        return best

    def neighbours(self, limit: int) -> list[tuple[int, int]]:
        """The distance and row of each instance that votes, nearest first."""
        met: list[tuple[int, int]] = []
        self.met = met
        self._start(limit, False)
        self.met = None
        return sorted([pair for pair in met if pair[0] <= self.bound])

    def _vote(self, rank: int) -> float:
        if self.votes == 0:
            return 1.0
        if self.votes == 1:
            return 1 / (self.distances[rank] / UNIT + EPSILON)
        farthest = self.distances[self.found - 1]
        return (farthest - self.distances[rank]) / (farthest - self.distances[0]) if rank else 1.0

    def _search(self, node: int, level: int, distance: int) -> None:
        if self.any_will_do and level and distance + self.remaining[level] <= self.bound:
            self.bound = -1
            return
        if level == self.depth:
            self._record(node, distance)
            return
        match = self._child(node, self.query[level])
        if match >= 0:
            self._search(match, level + 1, distance)
        weight = self.weights[level]
        for child in range(self.firsts[node], self.ends[node]):
            if self.differences is None:
                farther = distance + weight
                if farther > self.bound:
                    return
            else:
                farther = distance + int(weight * self.differences.between(level, self.values[child]))
            if child != match and farther <= self.bound:
                self._search(child, level + 1, farther)

    def _child(self, node: int, value: int) -> int:
        low, high = self.firsts[node], self.ends[node]
        while low < high:
            middle = (low + high) >> 1
            if self.values[middle] < value:
                low = middle + 1
            else:
                high = middle
        return low if low < self.ends[node] and self.values[low] == value else -1

    def _record(self, leaf: int, distance: int) -> None:
        rank = 0
        while rank < self.found and self.distances[rank] < distance:
            rank += 1
        if rank == self.found or self.distances[rank] != distance:
            self._make_room(rank, distance)
        for row in range(self.firsts[leaf], self.ends[leaf]):
            self.tallies[rank * self.width + self.labels[row]] += self.counts[row]
            if self.met is not None:
                self.met.append((distance, row))

    def _make_room(self, rank: int, distance: int) -> None:
        for later in range(self.found, rank, -1):
            self.distances[later] = self.distances[later - 1]
        for place in range(self.found * self.width - 1, rank * self.width - 1, -1):
            self.tallies[place + self.width] = self.tallies[place]
        for place in range(rank * self.width, (rank + 1) * self.width):
            self.tallies[place] = 0
        self.distances[rank] = distance
        self.found = min(self.found + 1, self.k)
        if self.found == self.k:
            self.bound = self.distances[self.k - 1]


def _trie(instances: NDArray[Any], depth: int) -> list[memoryview]:
    """`values`, `firsts` and `ends`, level after level."""
    rows = len(instances)
    is_new = np.arange(rows) == 0
    starts, offset = np.zeros(1, np.int64), 1  # the rows at which the nodes of a level begin
    values, firsts, ends = [starts], [], []
    for level in range(depth):
        is_new[1:] |= instances[1:, level] != instances[: rows - 1, level]
        children = np.flatnonzero(is_new)
        bounds = offset + np.searchsorted(children, np.append(starts, rows))
        firsts.append(bounds[: len(starts)])
        ends.append(bounds[1:])
        values.append(instances[children, level])
        starts, offset = children, offset + len(children)
    firsts.append(starts)
    ends.append(np.append(starts, rows)[1:])
    return [np.concatenate(parts).astype(np.int32).data for parts in (values, firsts, ends)]
