# cython: boundscheck=False
"""Spherical k-means over sparse vectors."""

import numpy as np
from numpy.typing import NDArray

from lmseg.sentences.machine import floats

ROUNDS = 10
LEADERS = 25_000  # the first vectors, which alone move the centres


class Means:
    """Vector v has `values[n]` on the axis `axes[n]`, for n from `starts[v]` to `starts[v + 1]`."""

    def __init__(
        self, starts: NDArray[np.int64], axes: NDArray[np.int64], values: NDArray[np.float32]
    ) -> None:
        self.starts, self.axes, self.values = starts.data, axes.data, values.data
        self.dimensions = int(axes.max()) + 1
        self.count = 0

    def clusters(self, count: int) -> NDArray[np.int64]:
        """Each vector's cluster, from 0 to `count`."""
        vectors = len(self.starts) - 1
        leaders = min(vectors, LEADERS)
        self.count = min(count, leaders)
        self.scores = floats(self.count)
        chosen = np.full(vectors, -1, np.int64)
        # Common words are the most varied, so the first centres lean to them.
        steps = np.arange(self.count)
        chosen[steps + steps**2 * ((leaders - self.count) // 4) // self.count**2] = steps
        for number in range(ROUNDS + 1):
            self._centre(chosen.data, leaders)
            self._choose(chosen.data, leaders if number < ROUNDS else vectors)
        return chosen

    def _centre(self, chosen: memoryview, vectors: int) -> None:
        table = np.zeros((self.dimensions, self.count), np.float32)
        self.centres = table.ravel().data
        for vector in range(vectors):
            if chosen[vector] >= 0:
                for item in range(self.starts[vector], self.starts[vector + 1]):
                    self.centres[self.axes[item] * self.count + chosen[vector]] += self.values[item]
        table /= np.sqrt(np.square(table).sum(axis=0)) + np.float32(1e-9)

    def _choose(self, chosen: memoryview, vectors: int) -> None:
        count = self.count
        for vector in range(vectors):
            for cluster in range(count):
                self.scores[cluster] = 0
            for item in range(self.starts[vector], self.starts[vector + 1]):
                start, value = self.axes[item] * count, self.values[item]
                for cluster in range(count):
                    self.scores[cluster] += value * self.centres[start + cluster]
            best = 0
            for cluster in range(count):
                if self.scores[cluster] > self.scores[best]:
                    best = cluster
            chosen[vector] = best
