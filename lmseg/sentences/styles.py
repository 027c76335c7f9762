"""The style of the text around each word: its likeliest genre, and how many words have a conjunction.

Books, news and speech are punctuated very differently, so the model weighs its features by style.
"""

from array import array

import numpy as np
from numpy.typing import NDArray

from lmseg.sentences import types as cells
from lmseg.sentences.types import WordTypes

STEMS = 16384  # the buckets that stems are hashed to
SPAN = 80  # words on each side
JOININGS = 8  # the levels of the share of words with a conjunction; a style is a genre times this, plus one


class Styles:
    """`genres[stem, genre]` is a scaled log ratio: how much likelier the stem is in that genre."""

    def __init__(self, types: WordTypes, genres: NDArray[np.int8]) -> None:
        self.types = types
        self.count = genres.shape[1]
        self.genres = genres.ravel().data
        self.totals = memoryview(array("q", [0]) * self.count)
        self.joined = 0

    def find(self, rows: memoryview) -> NDArray[np.uint8]:
        """Each entry's style. None looks past the edge of its document."""
        styles = np.zeros(len(rows), np.uint8)
        found = styles.data
        left = right = 0
        for entry in range(len(rows)):
            while left < right and (left < entry - SPAN or not rows[entry]):
                self._count(rows[left], -1)
                left += 1
            if not rows[entry]:
                left = right = entry + 1
                continue
            while right < len(rows) and right <= entry + SPAN and rows[right]:
                self._count(rows[right], 1)
                right += 1
            found[entry] = self._style(right - left)
        for entry in range(left, right):
            self._count(rows[entry], -1)
        return styles

    def _count(self, row: int, sign: int) -> None:
        start = self.count * (self.types.cells[row * cells.WIDTH + cells.STEM] % STEMS)
        for genre in range(self.count):
            self.totals[genre] += sign * self.genres[start + genre]
        self.joined += sign * self.types.cells[row * cells.WIDTH + cells.CONJUNCTION]

    def _style(self, words: int) -> int:
        best = 0
        for genre in range(1, self.count):
            if self.totals[genre] > self.totals[best]:
                best = genre
        return best * JOININGS + min(40 * self.joined // words, JOININGS - 1)
