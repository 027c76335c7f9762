"""The rule and the neighbours behind each decision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from lmseg.tagger.bases import Base
from lmseg.tagger.decider import Decider, Layer
from lmseg.tagger.memory import UNIT
from lmseg.tagger.part import FARTHEST_EXCEPTION, Instances, Knowledge


class Neighbour(NamedTuple):
    distance: float
    label: str
    times: int
    features: dict[str, str]


class Reason(NamedTuple):
    """Why a token has one label. `decided_by` is rule, memory, correction or veto.

    After a veto of the memory's answer, the rule's label stands.
    `exception` is the nearest stored miss of the rule, which is near enough within the `threshold`.
    """

    layer: str
    label: str
    decided_by: str
    rule: str
    rule_label: str
    exception: Neighbour | None
    threshold: float
    neighbours: list[Neighbour]


class Explainer:
    """Watches a decider. `reasons` has a list for each token, with the `top` neighbours of each decision."""

    def __init__(self, decider: Decider, knowledge: Knowledge, method: str, top: int) -> None:
        self.decider, self.knowledge, self.method, self.top = decider, knowledge, method, top
        self.reasons: list[list[Reason]] = []
        self.first = 0  # of the sentence in hand

    @contextmanager
    def watching(self) -> Iterator[None]:
        self.decider.watcher = self._watch
        try:
            yield
        finally:
            self.decider.watcher = None

    def _neighbours(
        self, layer: Layer, base: Base | None, kind: str, limit: int | None = None
    ) -> list[Neighbour]:
        if base is None:
            return []
        stored: Instances = self.knowledge.bases[layer.name][kind]
        base.ask(self.decider.context)
        near = np.array(base.memory.neighbours(base.limit if limit is None else limit), np.int64).reshape(
            -1, 2
        )
        counts, found = stored.rows[near[:, 1], -1].astype(np.int64), []
        for distance, row in near[np.lexsort((-counts, near[:, 0]))[: self.top]].tolist():
            *values, label, count = stored.rows[row].tolist()
            features = {
                name: self.knowledge.names[n] for name, n in zip(stored.features, values, strict=True)
            }
            found.append(Neighbour(distance / UNIT, layer.labels[label], count, features))
        return found

    def _watch(self, layer: Layer, rule: int, label: int) -> int:
        decider = self.decider
        if not layer.number:
            self.first = len(self.reasons) - decider.token()
            self.reasons.append([])
        decided_by, neighbours, exceptions = "rule", [], []
        is_doubted = rule < 0 or decider.is_exception(layer)
        if self.method != "rules":
            if rule >= 0:
                exceptions = self._neighbours(layer, layer.exceptions, "exceptions", FARTHEST_EXCEPTION)
            if neighbours := self._neighbours(layer, decider.fixes(layer), "fixes"):
                decided_by = "correction"
            elif is_doubted and (base := decider.base(layer)):
                decided_by = "memory" if base.answer(decider.context, False) == label else "veto"
                neighbours = self._neighbours(layer, base, "known" if base is layer.known else "unknown")
        name, given = (decider.rules.names[rule], decider.rules.labels[rule]) if rule >= 0 else ("", "")
        threshold = self.knowledge.thresholds.get(layer.name, 0.0)
        reason = Reason(
            layer.name,
            layer.labels[label],
            decided_by,
            name,
            given,
            next(iter(exceptions), None),
            threshold,
            neighbours,
        )
        self.reasons[self.first + decider.token()].append(reason)
        return label
