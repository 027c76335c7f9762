"""A word's pieces as labels on its letters, and back."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple


class Split(NamedTuple):
    """A cut, and the spelling that it restores: سيارت|ه is (1, "ة", "") and ل|لبيت is (0, "", "ا")."""

    dropped: int = 0  # letters, from the end of the piece before
    ending: str = ""  # put in their place
    beginning: str = ""  # put before the piece after


def cut_at(word: str, cuts: Iterable[int]) -> list[str]:
    return [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]


def splits_of(
    word: str, cuts: Sequence[int], pieces: Sequence[str], fold: Callable[[str], str]
) -> dict[int, Split]:
    """What each cut must restore to turn the word into its pieces."""
    splits = dict.fromkeys(cuts, Split())
    if len(pieces) != len(cuts) + 1:
        return splits
    for number, (written, piece) in enumerate(zip(cut_at(word, cuts), pieces, strict=True)):
        if number and len(piece) > len(written) and fold(piece).endswith(fold(written)):
            splits[cuts[number - 1]] = splits[cuts[number - 1]]._replace(beginning=piece[: -len(written)])
        elif number < len(cuts) and piece[-1:] != written[-1:]:
            kept = len(commonprefix([fold(written), fold(piece)]))  # noqa: RUF071
            if written[kept - 1 : kept] != piece[kept - 1 : kept]:  # alike only when folded, as ي and ى
                kept -= 1
            splits[cuts[number]] = Split(len(written) - kept, piece[kept:])
    return splits


def apply_splits(word: str, splits: dict[int, Split]) -> str:
    pieces = cut_at(word, splits)
    for number, split in enumerate(splits.values()):
        before = pieces[number]
        pieces[number] = before[: max(len(before) - split.dropped, 0)] + split.ending
        pieces[number + 1] = split.beginning + pieces[number + 1]
    return "+".join(pieces)
