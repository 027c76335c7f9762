"""Clusters words by their neighbours, and tells genres apart by their stems."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.model.store import Arrays
from lmseg.sentences.styles import STEMS
from lmseg.sentences.types import CELLS, COARSE_CLUSTERS, WordTypes
from lmseg.training.sentences.means import Means

MOST_WORDS = 100_000
LEAST_COUNT = 3
NAMED_NEIGHBOURS = 2000  # the commonest words count as themselves, and the rest by their affixes
NEIGHBOURS = 3000
FINE_CLUSTERS = 400


def column(types: WordTypes, cell: str) -> NDArray[Any]:
    """One cell of every row."""
    return np.array(types.table[CELLS.index(cell) :: len(CELLS)][: len(types.letters)])


def cluster_words(types: WordTypes, rows: NDArray[np.int32]) -> Arrays:
    keys, words = np.unique(column(types, "word"), return_inverse=True)
    counts = np.bincount(words, np.bincount(rows, minlength=len(words)))
    order = np.argsort(-counts, kind="stable")
    ranks = np.argsort(order)[words].astype(np.int32)
    size = min(int((counts >= LEAST_COUNT).sum()), MOST_WORDS)
    shapes = NAMED_NEIGHBOURS + column(types, "affixes") % (NEIGHBOURS - NAMED_NEIGHBOURS)
    neighbours = np.where(ranks < NAMED_NEIGHBOURS, ranks, shapes).astype(np.int32)
    means = _vectors(ranks[rows], neighbours[rows], size)
    coarse = means.clusters(COARSE_CLUSTERS - 16)
    clusters = (means.clusters(FINE_CLUSTERS) + 1) * COARSE_CLUSTERS + coarse
    by_key = np.argsort(order[:size])
    return {"words": keys[order[by_key]], "clusters": clusters[by_key].astype(np.uint16)}


def _vectors(ranks: NDArray[np.int32], neighbours: NDArray[np.int32], size: int) -> Means:
    """For each word, the square roots of its counts of left and right neighbours, at unit length."""
    kept = ranks < size
    sides = [
        np.unique(ranks[kept] * 2 * NEIGHBOURS + np.roll(neighbours, shift)[kept] + base, return_counts=True)
        for shift, base in ((1, 0), (-1, NEIGHBOURS))
    ]
    pairs, counts = map(np.concatenate, zip(*sides, strict=True))
    order = np.argsort(pairs)
    words, axes = np.divmod(pairs[order].astype(np.int64), 2 * NEIGHBOURS)
    values = np.sqrt(counts[order])
    values /= np.sqrt(np.sqrt(np.bincount(axes, values) + 50))[axes]
    values /= np.sqrt(np.bincount(words, values**2))[words]
    return Means(np.searchsorted(words, np.arange(size + 1)), axes, values.astype(np.float32))


def genre_table(types: WordTypes, genres: list[NDArray[np.int32]]) -> NDArray[np.int8]:
    """What `Styles` needs, from the rows of each genre's text."""
    stems = (column(types, "stem") % STEMS).astype(np.uint16)
    counts = np.stack([np.bincount(stems[rows], minlength=STEMS) + 0.5 for rows in genres], 1)
    shares = counts / counts.sum(axis=0)
    ratios = 0.7 * shares / shares.mean(axis=1, keepdims=True) + 0.3
    table: NDArray[np.int8] = np.rint(64 * np.log(ratios)).astype(np.int8)
    return table
