"""What the training corpus said of each word, base and stem."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.lm.index import KeyIndex, view
from lmseg.tagger.sheet import Sheet


class Lexicon:
    """Maps the cell in the column `key` to a profile: the cells of the columns from `first` on.

    `keys` is sorted. Key n has profile `chosen[n]`, and a key that is absent has profile 0.
    """

    def __init__(
        self, key: int, first: int, keys: NDArray[Any], chosen: NDArray[Any], profiles: NDArray[Any]
    ) -> None:
        self.key = key
        self.first = first
        self.width = profiles.shape[1]
        self.index = KeyIndex(keys)
        self.chosen = chosen.astype(np.int32).data
        self.profiles = view(profiles.ravel(), np.uint32)

    def fill(self, sheet: Sheet, row: int) -> None:
        place = self.index.find(sheet.cells[row + self.key])
        start = self.chosen[place] * self.width if place >= 0 else 0
        for column in range(self.width):
            sheet.cells[row + self.first + column] = self.profiles[start + column]
