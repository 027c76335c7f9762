"""The features of a letter in Arabic-SOS (Mohamed and Sayyed 2019, Table 4)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Features = tuple[str, ...]

REACH = 5  # letters on each side
AFFIX = 3  # the letters of a "prefix" or "suffix"
NAMES = (
    *(f"minus{distance}" for distance in range(REACH, 0, -1)),
    "focus",
    *(f"plus{distance}" for distance in range(1, REACH + 1)),
    "prev2letters",
    "next2letters",
    "focus_word_prefix",
    "focus_word_suffix",
    "prev_word_suffix",
    "following_word_prefix",
    "chr_position",
)


def letter_features(words: Sequence[str], index: int, positions: Iterable[int]) -> Iterator[Features]:
    """For some letters of one word of a sentence. The window runs over the spaces between words."""
    word = words[index]
    before, after = words[max(index - REACH, 0) : index], words[index + 1 : index + REACH]
    text = " ".join([*before, ""])[-REACH:].rjust(REACH) + word + " ".join(["", *after])[:REACH].ljust(REACH)
    affixes = word[:AFFIX], word[-AFFIX:], "".join(before[-1:])[-AFFIX:], "".join(after[:1])[:AFFIX]
    for position in positions:
        near = text[position : position + 2 * REACH + 1]
        yield (*near, near[REACH - 2 : REACH], near[REACH + 1 : REACH + 3], *affixes, str(position))


def commonest_values(rows: Sequence[Features], least: int = 1) -> list[list[str]]:
    """Each feature's values that occur often enough, commonest first."""
    columns = (Counter(row[column] for row in rows) for column in range(len(NAMES)))
    return [[value for value, count in counts.most_common() if count >= least] for counts in columns]


def encode(rows: Sequence[Features], values: list[list[str]]) -> NDArray[np.int32]:
    """Each value as its rank, with 0 for one that is not listed."""
    table = np.zeros((len(rows), len(NAMES)), np.int32)
    for column, listed in enumerate(values):
        ranks = {value: rank for rank, value in enumerate(listed, 1)}
        table[:, column] = [ranks.get(row[column], 0) for row in rows]
    return table


def ranking(importances: Iterable[float]) -> dict[str, float]:
    """Each feature's share in percent, largest first."""
    shares = dict(zip(NAMES, map(float, importances), strict=True))
    total = sum(shares.values()) or 1
    return {name: round(100 * shares[name] / total, 2) for name in sorted(shares, key=lambda n: -shares[n])}
