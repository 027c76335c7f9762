# cython: boundscheck=False, cdivision=True
# distutils: extra_compile_args = -ftree-vectorize
"""A factorization machine that scores the gaps between words.

A gap's log odds are the weights of its hashed templates, plus a term for each pair of the eight words
around it. A word has a left and a right vector, each the sum of its cells' vectors. The term for a pair
is the first word's left vector times the second's right vector, weighted for their two places. So a
pair that training never saw is still scored, by what its words have in common with others.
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


def slot(value: int, size: int) -> int:
    """Spread a hash over 0 to `size`. This is what keeps every index in bounds."""
    return ((((value ^ (value >> 32)) * FIRST) & MASK) >> 32) * size >> 32


class Machine:
    """After `load`, word w of the stretch has its row in `cells`, and gap g sees words g to g + 7.

    `stops` holds a second set of template weights: the log odds that a boundary ends a sentence.
    """

    def __init__(self, types: WordTypes, arrays: Arrays) -> None:
        self.types = types
        self.weights: Any = view(arrays["weights"], np.float32)
        self.stops: Any = view(arrays["stops"], np.float32)
        self.vectors: Any = view(arrays["vectors"], np.float32)
        self.pairs: Any = view(arrays["pairs"], np.float32)
        if (
            min(len(self.weights), len(self.stops), len(self.vectors)) < SIZE
            or len(self.pairs) != PAIRS * RANK
        ):
            raise LmsegError("The model's sentence weights have the wrong size. Train the model again.")
        self.offsets, self.embedded = templates.template_offsets(), templates.embedded_offsets()
        self.words = 0
        self.cells = memoryview(array("I", [0]) * ((STRETCH + PLACES) * cell.WIDTH))
        self.starts = memoryview(array("q", [0]) * ((STRETCH + PLACES) * len(self.embedded)))
        self.sums = floats((STRETCH + PLACES) * SIZE)
        self.hashes = memoryview(array("Q", [0]) * (len(self.offsets) // 3))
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
                    value, len(self.vectors) // SIZE
                )
        return gaps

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
        """The log odds of a boundary. It leaves the gap's template `hashes`."""
        start = gap * cell.WIDTH
        for number in range(len(self.hashes)):
            value = self.cells[start + self.offsets[3 * number]] * FIRST + number
            value += self.cells[start + self.offsets[3 * number + 1]] * SECOND
            self.hashes[number] = (value + self.cells[start + self.offsets[3 * number + 2]] * THIRD) & MASK
        total = 0.0
        for number in range(len(self.hashes)):
            total += self.weights[slot(self.hashes[number], len(self.weights))]
        return total + self._pairs(gap)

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

    def stop_score(self) -> float:
        """For the gap last scored."""
        total = 0.0
        for number in range(len(self.hashes)):
            total += self.stops[slot(self.hashes[number], len(self.stops))]
        return total

    def probabilities(self, rows: memoryview, styles: memoryview, stops_only: bool) -> NDArray[np.float64]:
        """Of a boundary after each entry."""
        result = np.empty(len(rows))
        found: Any = result.data
        for first in range(0, len(rows), STRETCH):
            gaps = self.load(rows, styles, first)
            self.embed()
            for gap in range(gaps):
                found[first + gap] = logistic(self.score(gap))
                if stops_only:
                    found[first + gap] *= logistic(self.stop_score())
        return result


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-max(odds, -30.0)))
