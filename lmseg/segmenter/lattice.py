"""Viterbi search over a run of words, and each reading's probability."""

import math

from lmseg.morphology.grammar import Reading
from lmseg.segmenter.passage import Rivals
from lmseg.segmenter.scorer import Scorer
from lmseg.segmenter.shortlist import Shortlist

# The positions of two nodes, and the score of going from the first to the second.
Arc = tuple[int, int, int]


class Node:
    """The best path that ends in one reading of one token, with one language-model state."""

    def __init__(self) -> None:
        self.reading: Reading | None = None
        self.token = 0
        self.state = 0
        self.score = 0
        self.back = 0
        self.forward = 0.0  # the log of the summed probability of all paths to it
        self.probability = 0.0


class Lattice:
    """Nodes lie in `nodes[:size]`, column after column; the last column begins at `column`.

    Node 0 is the start. Node objects are reused from run to run.
    """

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.nodes: list[Node] = []
        self.arcs: list[Arc] | None = None
        self.size = 0
        self.column = 0

    def open(self, state: int, keep_arcs: bool) -> None:
        self.size = self.column = 0
        self.arcs = [] if keep_arcs else None
        self._new_node(None, -1, state).score = 0

    def _new_node(self, reading: Reading | None, token: int, state: int) -> Node:
        if self.size == len(self.nodes):
            self.nodes.append(Node())
        node = self.nodes[self.size]
        node.reading, node.token, node.state, node.back = reading, token, state, -1
        self.size += 1
        return node

    def _link(
        self, source: int, first: int, reading: Reading | None, token: int, state: int, score: int
    ) -> None:
        """Add an arc to the node with this state among those from `first` on, or to a new one."""
        target = first
        while target < self.size:
            node = self.nodes[target]
            if node.state == state:
                break
            target += 1
        else:
            node = self._new_node(reading, token, state)
        origin = self.nodes[source]
        if node.back < 0 or origin.score + score > node.score:
            node.score, node.back = origin.score + score, source
        if self.arcs is not None:
            self.arcs.append((source, target, score))

    def extend(self, token: int, shortlist: Shortlist) -> None:
        scorer = self.scorer
        start, end = self.column, self.size
        for place in range(shortlist.count):
            reading = shortlist.readings[place]
            first = self.size
            for source in range(start, end):
                origin = self.nodes[source]
                score = shortlist.scores[place] + scorer.lm_weight * scorer.morphemes.walk(
                    reading, origin.state
                )
                self._link(source, first, reading, token, scorer.lm.state, score)
        self.column = end

    def end_line(self) -> None:
        """Join every path in one last node."""
        lm = self.scorer.lm
        start, end = self.column, self.size
        for source in range(start, end):
            origin = self.nodes[source]
            self._link(source, end, None, -1, 0, self.scorer.lm_weight * lm.score(origin.state, lm.end))
        self.column = end

    def is_settled(self) -> bool:
        """Whether all paths have met, so that nothing later can change them."""
        return self.size - self.column == 1

    def choose(self, readings: list[Reading | None]) -> None:
        """Write the best path's readings at their tokens."""
        node = self.nodes[self.size - 1]
        while node.back >= 0:
            if node.reading is not None:
                readings[node.token] = node.reading
            node = self.nodes[node.back]

    def weigh(self, rivals: dict[int, Rivals]) -> None:
        """Record the probability of each node's reading, by the forward-backward algorithm."""
        arcs = self.arcs or []
        for position in range(self.size):
            node = self.nodes[position]
            node.forward, node.probability = (-1e300 if position else 0.0), 0.0
        for source, target, score in arcs:
            origin, node = self.nodes[source], self.nodes[target]
            node.forward = _log_sum(node.forward, origin.forward + score / self.scorer.nat)
        node = self.nodes[self.size - 1]
        node.probability = 1.0
        for source, target, score in reversed(arcs):
            origin, node = self.nodes[source], self.nodes[target]
            share = math.exp(origin.forward + score / self.scorer.nat - node.forward)
            origin.probability += node.probability * share
        for position in range(1, self.size):
            node = self.nodes[position]
            if node.reading is not None:
                rivals.setdefault(node.token, []).append((node.reading, node.probability))


def _log_sum(first: float, second: float) -> float:
    high, low = max(first, second), min(first, second)
    return high if high - low > 40 else high + math.log1p(math.exp(low - high))
