"""Estimates a smoothed trigram model from counts.

Both smoothings interpolate: an n-gram keeps a share of its history's probability, and the rest goes
to the order below. That rest is the back-off weight, so the result is exact in ARPA form.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.lm import tokens as vocabulary
from lmseg.lm.counts import BITS, GAP, LAST, Ints, NgramCounts, Table
from lmseg.lm.tokens import END, START, UNIT, UNKNOWN
from lmseg.model.store import Arrays, compact
from lmseg.text.foreign import CLASSES

Floats = NDArray[np.float64]

SMOOTHINGS = ("kneser-ney", "deleted-interpolation")
BUCKETS = 24


class Level:
    """The bigrams or the trigrams, with the position of each one's history and tail an order below."""

    def __init__(self, table: Table, lower: Table, order: int) -> None:
        histories = lower.positions(table.keys >> BITS)
        tails = lower.positions(table.keys & ((1 << BITS * (order - 1)) - 1))
        kept = (histories >= 0) & (tails >= 0)
        self.table = table.where(kept)
        self.histories, self.tails = histories[kept], tails[kept]
        self.size = len(lower.keys)
        # What pruning took from each history, which belongs to the order below.
        self.pruned = np.maximum(lower.counts - self.per_history(self.table.counts), 0)

    def per_history(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self.histories, values, self.size).astype(np.float64)

    def totals(self, counts: NDArray[Any]) -> Floats:
        """For each n-gram, the count of its history."""
        totals: Floats = (self.per_history(counts) + self.pruned)[self.histories]
        return totals

    def continuations(self, lower_counts: Ints) -> Floats:
        """How many words precede each lower n-gram. An occurrence that was pruned counts as one."""
        repeats = np.bincount(self.tails, self.table.counts - 1, self.size)
        result: Floats = np.maximum(lower_counts - repeats, np.minimum(lower_counts, 1))
        return result


def _discounted(level: Level, counts: Floats) -> Floats:
    """Modified Kneser-Ney shares. A corpus too small to estimate a discount from gets a usual one."""
    seen = [np.count_nonzero(counts == count) for count in range(5)]
    discounts = np.array([0, 0.6, 1.0, 1.4])
    if all(seen[1:]):
        ratio = seen[1] / (seen[1] + 2 * seen[2])
        for count in (1, 2, 3):
            discount = count - (count + 1) * ratio * seen[count + 1] / seen[count]
            discounts[count] = np.clip(discount, 0.3 * count, count - 0.05)
    shares: Floats = (counts - discounts[np.minimum(counts, 3).astype(int)]) / level.totals(counts)
    return shares


def _kneser_ney(unigrams: Table, bigrams: Level, trigrams: Level) -> list[Floats]:
    return [
        bigrams.continuations(unigrams.counts),
        _discounted(bigrams, trigrams.continuations(bigrams.table.counts)),
        _discounted(trigrams, trigrams.table.counts.astype(np.float64)),
    ]


def _bucket(total: Floats, kinds: Floats) -> Ints:
    """Histories share a weight if their followers repeat about as often."""
    repeats = np.log2(np.maximum(total, 1) / np.maximum(kinds, 1))
    buckets: Ints = np.minimum(np.ceil(2 * repeats), BUCKETS - 1).astype(np.int64)
    return buckets


def _deleted(level: Level, lower: Floats) -> tuple[Floats, Floats]:
    """Shares whose weights best predict each occurrence when it is deleted, and those predictions."""
    counts = level.table.counts
    totals = level.totals(counts)
    kinds = level.per_history(np.ones(len(counts)))[level.histories]
    buckets = _bucket(totals - 1, kinds - (counts == 1))
    own, other = (counts - 1) / np.maximum(totals - 1, 1), lower[level.tails]
    events = counts * (totals > 1)
    weights = np.full(BUCKETS, 0.5)
    for _ in range(12):
        mixed = weights[buckets] * own + (1 - weights[buckets]) * other
        wins = np.bincount(buckets, events * weights[buckets] * own / mixed, BUCKETS)
        weights = (wins + 0.5) / (np.bincount(buckets, events, BUCKETS) + 1)
    predicted = np.where(totals > 1, weights[buckets] * own + (1 - weights[buckets]) * other, other)
    return weights[_bucket(totals, kinds)] * counts / totals, predicted


def _deleted_interpolation(unigrams: Table, bigrams: Level, trigrams: Level) -> list[Floats]:
    counts = unigrams.counts.astype(np.float64)
    bigram_shares, predicted = _deleted(bigrams, np.maximum(counts - 1, 0.5) / counts.sum())
    return [counts, bigram_shares, _deleted(trigrams, predicted)[0]]


def _in_hash_order(counts: NgramCounts) -> tuple[NgramCounts, NDArray[np.uint64]]:
    """Renumber the tokens that occur, and the special ones, by their keys."""
    present = {*counts.frequencies(), START, END, UNKNOWN, *CLASSES}
    keys, tokens = zip(*sorted((vocabulary.token_key(t), t) for t in present), strict=True)
    ids = {token: position for position, token in enumerate(tokens)}
    new_ids = np.array([ids.get(token, GAP) for token in counts.tokens], np.int64)
    counts = counts.renumbered(list(tokens), new_ids)
    dense = np.zeros(len(tokens), np.int64)
    dense[counts.tables[0].keys] = counts.tables[0].counts
    counts.tables[0] = Table(np.arange(len(tokens)), dense)
    return counts, np.array(keys, np.uint64)


def with_unknown_stems(counts: NgramCounts) -> NgramCounts:
    """Count the stems seen once as UNKNOWN as well, which teaches where new stems stand."""
    frequencies = counts.frequencies()
    masked = counts.renamed(lambda t: UNKNOWN if vocabulary.is_stem(t) and frequencies.get(t) == 1 else t)
    if UNKNOWN not in masked.tokens:
        return counts
    unknown = masked.tokens.index(UNKNOWN)
    tables = []
    for order, table in enumerate(masked.tables, 1):
        columns = [(table.keys >> BITS * shift) & LAST == unknown for shift in range(order)]
        tables.append(table.where(np.logical_or.reduce(columns)))
    return counts.plus(NgramCounts(masked.tokens, tables))


def _scores(probabilities: Floats) -> NDArray[np.int16]:
    scores = np.rint(np.log(np.maximum(probabilities, 1e-13)) * UNIT)
    result: NDArray[np.int16] = np.minimum(scores, 0).astype(np.int16)
    return result


def estimate(counts: NgramCounts, smoothing: str, seed: Mapping[str, int] | None = None) -> Arrays:
    """The arrays that `Trigram` reads, with the counts, so that more text can be added later.

    `seed` counts the tokens of the gold corpora, if `counts` has more: other stems are acquired.
    """
    if smoothing not in SMOOTHINGS:
        raise LmsegError(f"No smoothing is named {smoothing!r}. Use one of: {', '.join(SMOOTHINGS)}.")
    counts, keys = _in_hash_order(counts)
    unigrams = counts.tables[0]
    bigrams = Level(counts.tables[1], unigrams, 2)
    trigrams = Level(counts.tables[2], bigrams.table, 3)
    smooth = _kneser_ney if smoothing == "kneser-ney" else _deleted_interpolation
    weights, *shares = smooth(unigrams, bigrams, trigrams)
    weights = np.maximum(weights, 0.5)
    weights[counts.tokens.index(START)] = 0
    probabilities = weights / weights.sum()
    seed_counts = unigrams.counts if seed is None else np.array([seed.get(t, 0) for t in counts.tokens])
    arrays: Arrays = {
        "tokens": vocabulary.pack(counts.tokens),
        "token_keys": (keys >> np.uint64(32)).astype(np.uint32),
        "token_checks": keys.astype(np.uint32),
        "seed_counts": compact(seed_counts),
        "unigram_counts": compact(unigrams.counts),
        "unigram_scores": _scores(probabilities),
    }
    for lower, name, level, share in zip(
        ("unigram", "bigram"), ("bigram", "trigram"), (bigrams, trigrams), shares, strict=True
    ):
        rest = 1 - level.per_history(share)
        probabilities = share + rest[level.histories] * probabilities[level.tails]
        firsts = np.searchsorted(level.histories, np.arange(level.size + 1))
        arrays[f"{lower}_backoffs"] = _scores(rest)
        arrays[f"first_{name}"] = firsts.astype(np.uint32)
        arrays[f"{name}_words"] = (level.table.keys & LAST).astype(np.uint32)
        arrays[f"{name}_scores"] = _scores(probabilities)
        arrays[f"{name}_counts"] = compact(level.table.counts)
    return arrays
