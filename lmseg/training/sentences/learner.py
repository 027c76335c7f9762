# cython: boundscheck=False, cdivision=True
"""Fits the factorization machine by AdaGrad on the logistic loss."""

import math
from typing import Any, NamedTuple

from lmseg.sentences import machine as shape
from lmseg.sentences.machine import Machine, floats

SMALL = 0.02  # a smaller gradient is taken at this size, but only at times
DROPOUT = 0.06  # how often a word is known by its shape alone
MASK = 0xFFFFFFFFFFFFFFFF


class Rates(NamedTuple):
    weights: float
    vectors: float
    pairs: float
    caution: float  # the squared gradient that each weight is taken to have had already


class Learner:
    """Changes the machine's arrays in place. Template weights step at each gap, the rest at each stretch."""

    def __init__(self, machine: Machine, rates: Rates) -> None:
        self.machine = machine
        self.weight_rate, self.vector_rate, self.pair_rate, self.caution = rates
        self.pace = 1.0
        self.state = 1
        self.weight_squares = floats(len(self.machine.weights))
        self.stop_squares = floats(len(self.machine.stops))
        self.vector_squares = floats(len(self.machine.vectors) // shape.SIZE)
        self.pair_squares = floats(len(self.machine.pairs))
        self.sum_slopes = floats(len(self.machine.sums))
        self.pair_slopes = floats(len(self.machine.pairs))

    def _random(self) -> float:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & MASK
        return (self.state >> 40) / 16777216.0

    def learn(
        self, rows: memoryview, styles: memoryview, labels: memoryview, first: int, pace: float
    ) -> None:
        """Learn from the stretch that begins at the entry `first`, at `pace` times the rates.

        A label is 0 for no boundary, 1 for a pause, 2 for a stop and -1 if unknown.
        """
        machine = self.machine
        self.pace = pace
        gaps = machine.load(rows, styles, first)
        for word in range(machine.words):
            for number in range(2):
                if self._random() < DROPOUT:
                    machine.starts[word * len(machine.embedded) + number] = number * shape.SIZE
        machine.embed()
        for gap in range(gaps):
            if labels[first + gap] >= 0:
                self._learn_gap(gap, labels[first + gap])
        self._step_pairs()
        for word in range(machine.words):
            self._step_vectors(word)

    def _learn_gap(self, gap: int, label: int) -> None:
        machine = self.machine
        slope = shape.logistic(machine.score(gap)) - (label > 0)
        if label:
            stop = shape.logistic(machine.stop_score(gap))
            self._step(machine.stops, self.stop_squares, gap, stop - (label > 1))
        if abs(slope) < SMALL:
            if self._random() * SMALL > abs(slope):
                return
            slope = math.copysign(SMALL, slope)
        self._step(machine.weights, self.weight_squares, gap, slope)
        self._add_slopes(gap, slope)

    def _step(self, weights: Any, squares: Any, gap: int, slope: float) -> None:
        for number in range(gap * self.machine.templates, (gap + 1) * self.machine.templates):
            place = shape.slot(self.machine.hashes[number], len(weights))
            squares[place] += slope * slope
            weights[place] -= self.pace * self.weight_rate * slope / math.sqrt(squares[place] + self.caution)

    def _add_slopes(self, gap: int, slope: float) -> None:
        machine, rank = self.machine, shape.RANK
        pair = 0
        for first in range(gap, gap + shape.PLACES):
            for second in range(first + 1, gap + shape.PLACES):
                left, right = first * shape.SIZE, second * shape.SIZE + rank
                for axis in range(rank):
                    self.pair_slopes[pair + axis] += (
                        slope * machine.sums[left + axis] * machine.sums[right + axis]
                    )
                for axis in range(rank):
                    self.sum_slopes[left + axis] += (
                        slope * machine.pairs[pair + axis] * machine.sums[right + axis]
                    )
                for axis in range(rank):
                    self.sum_slopes[right + axis] += (
                        slope * machine.pairs[pair + axis] * machine.sums[left + axis]
                    )
                pair += rank

    def _step_pairs(self) -> None:
        for place in range(len(self.pair_slopes)):
            slope = self.pair_slopes[place]
            self.pair_slopes[place] = 0
            self.pair_squares[place] += slope * slope
            scale = math.sqrt(self.pair_squares[place] + self.caution / 2)
            self.machine.pairs[place] -= self.pace * self.pair_rate * slope / scale

    def _step_vectors(self, word: int) -> None:
        machine, size = self.machine, shape.SIZE
        source, square = word * size, 0.0
        for axis in range(size):
            square += self.sum_slopes[source + axis] * self.sum_slopes[source + axis] / size
        for number in range(len(machine.embedded)):
            start = machine.starts[word * len(machine.embedded) + number]
            self.vector_squares[start // size] += square
            rate = (
                self.pace
                * self.vector_rate
                / math.sqrt(self.vector_squares[start // size] + self.caution / 50)
            )
            for axis in range(size):
                machine.vectors[start + axis] -= rate * self.sum_slopes[source + axis]
        for axis in range(size):
            self.sum_slopes[source + axis] = 0
