"""Counts of unigrams, bigrams and trigrams, as sorted arrays."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.lm.tokens import END, START, unpack
from lmseg.model.store import Arrays

Ints = NDArray[np.int64]

BITS = 21  # an n-gram's key is its word ids, side by side
LAST = (1 << BITS) - 1
GAP = -1  # in a stream of ids: no n-gram reaches across this


class Table(NamedTuple):
    """The n-grams of one order."""

    keys: Ints
    counts: Ints

    def where(self, kept: NDArray[Any]) -> "Table":
        return Table(self.keys[kept], self.counts[kept])

    def positions(self, keys: Ints) -> Ints:
        """Where each key is, or -1."""
        if not len(self.keys):
            return np.full(len(keys), -1)
        found = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[found] == keys, found, -1)


def tally(keys: Ints, counts: Ints) -> Table:
    """Add up the counts of equal keys, and keep the positive totals."""
    if not len(keys):
        return Table(keys, counts)
    order = np.argsort(keys)
    keys, counts = keys[order], counts[order]
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    table = Table(keys[starts], np.add.reduceat(counts, starts))
    return table.where(table.counts > 0)


def add_tables(tables: Sequence[Table]) -> Table:
    return tally(*(np.concatenate(column) for column in zip(*tables, strict=True)))


def cut_off(counts: Ints, most: int) -> int:
    """The lowest count that at most `most` items are above."""
    return 0 if len(counts) <= most else int(np.partition(counts, -most - 1)[-most - 1])


def words_of(keys: Ints, order: int) -> list[Ints]:
    return [(keys >> (BITS * shift)) & LAST for shift in reversed(range(order))]


def _packed(columns: Sequence[Ints]) -> tuple[Ints, NDArray[np.bool_]]:
    """The keys of the rows that have no gap, and which rows those are."""
    whole = np.logical_and.reduce([column != GAP for column in columns])
    keys = np.zeros(np.count_nonzero(whole), np.int64)
    for column in columns:
        keys = keys << BITS | column[whole]
    return keys, whole


class NgramCounts:
    """`tables[n - 1]` counts the n-grams of `tokens`. A pruned n-gram still counts in lower orders."""

    def __init__(self, tokens: list[str], tables: list[Table]) -> None:
        if len(tokens) > LAST:
            raise LmsegError(f"Over {LAST:,} different morphemes, which is the limit. Use less text.")
        self.tokens = tokens
        self.tables = tables

    @classmethod
    def of_ids(cls, tokens: list[str], ids: Ints) -> "NgramCounts":
        tables = []
        for order in (1, 2, 3):
            size = max(len(ids) - order + 1, 0)
            keys, _ = _packed([ids[shift : shift + size] for shift in range(order)])
            tables.append(Table(*np.unique(keys, return_counts=True)))
        return cls(tokens, tables)

    @classmethod
    def of_sentences(cls, sentences: Iterable[Sequence[str | None]]) -> "NgramCounts":
        """None stands for a word whose morphemes are not known."""
        known: dict[str, int] = {}
        ids = (
            GAP if token is None else known.setdefault(token, len(known))
            for sentence in sentences
            for token in (START, *sentence, END, None)
        )
        stream = np.fromiter(ids, np.int64)
        return cls.of_ids(list(known), stream)

    @classmethod
    def of_model(cls, arrays: Arrays) -> "NgramCounts":
        """The counts that a stored model was estimated from."""
        tokens = unpack(arrays["tokens"])
        keys = np.arange(len(tokens))
        tables = [Table(keys, arrays["unigram_counts"].astype(np.int64))]
        for name in ("bigram", "trigram"):
            keys = np.repeat(keys, np.diff(arrays[f"first_{name}"])) << BITS | arrays[f"{name}_words"]
            tables.append(Table(keys, arrays[f"{name}_counts"].astype(np.int64)))
        return cls(tokens, tables)

    def frequencies(self) -> dict[str, int]:
        keys, counts = self.tables[0]
        return {self.tokens[key]: count for key, count in zip(keys.tolist(), counts.tolist(), strict=True)}

    def renumbered(self, tokens: list[str], new_ids: Ints) -> "NgramCounts":
        """Give each word a new id. Words may merge; the n-grams of one that becomes GAP are dropped."""
        tables = []
        for order, (keys, counts) in enumerate(self.tables, 1):
            keys, whole = _packed([new_ids[column] for column in words_of(keys, order)])
            tables.append(tally(keys, counts[whole]))
        return NgramCounts(tokens, tables)

    def renamed(self, rename: Callable[[str], str | None]) -> "NgramCounts":
        known: dict[str, int] = {}
        names = map(rename, self.tokens)
        ids = [GAP if name is None else known.setdefault(name, len(known)) for name in names]
        return self.renumbered(list(known), np.array(ids, np.int64))

    def plus(self, *others: "NgramCounts", times: int = 1) -> "NgramCounts":
        known = {token: position for position, token in enumerate(self.tokens)}
        parts = [[table] for table in self.tables]
        for other in others:
            ids = np.array([known.setdefault(token, len(known)) for token in other.tokens], np.int64)
            if len(known) > LAST:
                break  # refused below
            for order, (keys, counts) in enumerate(other.tables, 1):
                keys, _ = _packed([ids[column] for column in words_of(keys, order)])
                parts[order - 1].append(Table(keys, times * counts))
        return NgramCounts(list(known), [add_tables(tables) for tables in parts])

    def size(self) -> int:
        return sum(len(table.keys) for table in self.tables)

    def pruned(self, most: int) -> "NgramCounts":
        """Keep at most this many bigrams and trigrams, the commonest."""
        floor = cut_off(np.concatenate([table.counts for table in self.tables[1:]]), most)
        higher = [table.where(table.counts > floor) for table in self.tables[1:]]
        return NgramCounts(self.tokens, [self.tables[0], *higher])
