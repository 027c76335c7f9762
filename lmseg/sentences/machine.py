# cython: boundscheck=False, cdivision=True
"""A factorization machine that scores the gaps between words.

A gap's log odds add up its genre's bias, the weights of its hashed templates, and a term for each pair of
the eight words around it. A word has a left and a right vector, each the sum of its cells' vectors. The
term for a pair is the first word's left vector times the second's right vector, weighted for their two
places. So a pair that training never saw is still scored, by what its words have in common with others.
"""

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.lm.index import view
from lmseg.model.store import Arrays
from lmseg.sentences import styles as style
from lmseg.sentences import templates, transcript
from lmseg.sentences import types as cell
from lmseg.sentences.types import WordTypes

RANK = 16
SIZE = 2 * RANK  # of a word's two vectors
PLACES = 2 * transcript.REACH
PAIRS = PLACES * (PLACES - 1) // 2
STRETCH = 128  # gaps that are scored together
MASK = 0xFFFFFFFFFFFFFFFF
FIRST, SECOND, THIRD = 0xD6E8FEB86659FD93, 0x9E3779B97F4A7C15, 0x9FB21C651E98DF25


def shapes() -> tuple[int, int, int]:
    """The size of a row of `vectors` and of `pairs`, and the length of a stretch."""
    return SIZE, PAIRS * RANK, STRETCH


def floats(size: int) -> "memoryview[float]":
    return memoryview(array("f", [0.0]) * size)


def stirred(value: int) -> int:
    """32 even bits."""
    return (((value ^ (value >> 32)) * FIRST) & MASK) >> 32


def slot(value: int, size: int) -> int:
    """Spread 32 bits over 0 to `size`. This is what keeps every index in bounds."""
    return value * size >> 32


class Machine:
    """After `load`, word w of the stretch has its row in `cells`, and gap g sees words g to g + 7.

    Each gap has a row of `hashes`, one for each template. `stops` holds a second set of template weights:
    the log odds that a boundary ends a sentence.
    """

    def __init__(self, types: WordTypes, arrays: Arrays) -> None:
        self.types = types
        self.weights: Any = view(arrays["weights"], np.float32)
        self.stops: Any = view(arrays["stops"], np.float32)
        self.vectors: Any = view(arrays["vectors"], np.float32)
        self.pairs: Any = view(arrays["pairs"], np.float32)
        if (
            len(arrays["biases"]) != arrays["genres"].shape[1]
            or min(len(self.weights), len(self.stops), len(self.vectors)) < SIZE
            or len(self.pairs) != PAIRS * RANK
        ):
            raise LmsegError("The model's sentence weights have the wrong size. Train the model again.")
        self.biases = view(arrays["biases"], np.float32)
        self.offsets, self.embedded = templates.template_offsets(), templates.embedded_offsets()
        self.words = 0
        self.cells = memoryview(array("I", [0]) * ((STRETCH + PLACES) * cell.WIDTH))
        self.starts = memoryview(array("q", [0]) * ((STRETCH + PLACES) * len(self.embedded)))
        self.sums = floats((STRETCH + PLACES) * SIZE)
        self.templates = len(self.offsets) // 3
        self.hashes = memoryview(array("I", [0]) * (STRETCH * self.templates))
        self.terms = floats(RANK)

    def load(self, rows: memoryview, styles: memoryview, first: int) -> int:
        """Take up the gaps after the entries from `first` on, and return how many."""
        gaps = min(STRETCH, len(rows) - first)
        self.words = gaps + PLACES - 1
        for word in range(self.words):
            entry = first + word + 1 - PLACES // 2
            inside = 0 <= entry < len(rows)
            source, start = rows[entry] * cell.WIDTH if inside else 0, word * cell.WIDTH
            for offset in range(cell.GENRE):
                self.cells[start + offset] = self.types.cells[source + offset]
            own = styles[entry] if inside else 0
            self.cells[start + cell.GENRE] = own // style.JOININGS
            self.cells[start + cell.JOINING] = own % style.JOININGS
            self.cells[start + cell.STYLE] = own // 2
            for number in range(len(self.embedded)):
                value = (self.cells[start + self.embedded[number]] * SECOND + number * THIRD) & MASK
                self.starts[word * len(self.embedded) + number] = SIZE * slot(
                    stirred(value), len(self.vectors) // SIZE
                )
        self._hash(gaps)
        return gaps

    def _hash(self, gaps: int) -> None:
        for number in range(self.templates):
            first, second = self.offsets[3 * number], self.offsets[3 * number + 1]
            third = self.offsets[3 * number + 2]
            for gap in range(gaps):
                start = gap * cell.WIDTH
                value = self.cells[start + first] * FIRST + self.cells[start + second] * SECOND + number
                value = (value + self.cells[start + third] * THIRD) & MASK
                self.hashes[gap * self.templates + number] = stirred(value)

    def embed(self) -> None:
        for word in range(self.words):
            target = word * SIZE
            for axis in range(SIZE):
                self.sums[target + axis] = 0
            for number in range(len(self.embedded)):
                start = self.starts[word * len(self.embedded) + number]
                for axis in range(SIZE):
                    self.sums[target + axis] += self.vectors[start + axis]

    def score(self, gap: int) -> float:
        """The log odds of a boundary."""
        bias: float = self.biases[self.cells[(gap + PLACES // 2 - 1) * cell.WIDTH + cell.GENRE]]
        return bias + self._sum(self.weights, gap) + self._pairs(gap)

    def _sum(self, weights: Any, gap: int) -> float:
        total = 0.0
        for number in range(gap * self.templates, (gap + 1) * self.templates):
            total += weights[slot(self.hashes[number], len(weights))]
        return total

    def _pairs(self, gap: int) -> float:
        for axis in range(RANK):
            self.terms[axis] = 0
        pair = 0
        for first in range(gap, gap + PLACES):
            for second in range(first + 1, gap + PLACES):
                left, right = first * SIZE, second * SIZE + RANK
                for axis in range(RANK):
                    self.terms[axis] += (
                        self.pairs[pair + axis] * self.sums[left + axis] * self.sums[right + axis]
                    )
                pair += RANK
        total = 0.0
        for axis in range(RANK):
            total += self.terms[axis]
        return total

    def stop_score(self, gap: int) -> float:
        return self._sum(self.stops, gap)

    def probabilities(self, rows: memoryview, styles: memoryview, stops_only: bool) -> NDArray[np.float64]:
        """Two rows: of a boundary after each entry, and that it is a stop (1 unless `stops_only`)."""
        result = np.ones((2, len(rows)))
        found: Any = result.data
        for first in range(0, len(rows), STRETCH):
            gaps = self.load(rows, styles, first)
            self.embed()
            for gap in range(gaps):
                found[0, first + gap] = logistic(self.score(gap))
                if stops_only:
                    found[1, first + gap] = logistic(self.stop_score(gap))
        return result


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-max(odds, -30.0)))
