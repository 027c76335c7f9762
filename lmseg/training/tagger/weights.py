"""Weighs a memory's features, and turns counted examples into its instances."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.tagger.part import Instances
from lmseg.tagger.sheet import cell_of

Examples = Counter[tuple[int, ...]]  # cells, then a label


def _entropy(values: NDArray[Any], counts: NDArray[Any]) -> float:
    shares = np.bincount(np.unique(values, return_inverse=True)[1], counts) / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def table_of(examples: Examples) -> NDArray[np.int64]:
    return np.array([(*example, count) for example, count in examples.items()], np.int64)


def feature_weights(table: NDArray[Any], weighting: str) -> list[float]:
    """Information gain in bits, or gain ratio, for rows of values, a label and a count."""
    labels, counts = table[:, -2], table[:, -1]
    prior, weights = _entropy(labels, counts), []
    for values in table[:, :-2].T.astype(np.int64):
        split = _entropy(values, counts)
        gain = max(prior + split - _entropy(values << 16 | labels, counts), 0.0)
        # Rounding hides the last bits, in which machines differ.
        weights.append(round(gain / split if weighting == "gain-ratio" and split > 1e-9 else gain, 8))
    return weights


class Numbering:
    """Adds texts to a vocabulary as they are needed. `values` has the text of each cell."""

    def __init__(self, names: list[str], values: Mapping[int, str]) -> None:
        self.names = names
        self.values = values
        self.numbers = {cell_of(name): number for number, name in enumerate(names)}

    def of_text(self, text: str) -> int:
        number = self.numbers.setdefault(cell_of(text), len(self.names))
        if number == len(self.names):
            self.names.append(text)
        return number

    def instances(self, table: NDArray[Any], features: list[str], weights: list[float]) -> Instances:
        order = sorted(range(len(features)), key=lambda column: -weights[column])
        cells, places = np.unique(table[:, order], return_inverse=True)
        numbers = np.array([self.of_text(self.values[cell]) for cell in cells.tolist()])
        rows = np.column_stack([numbers[places], table[:, -2:]])
        return Instances(
            [features[n] for n in order], [weights[n] for n in order], rows[np.lexsort(rows.T[::-1])]
        )
