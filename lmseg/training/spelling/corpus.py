"""Raw text as arrays, and which of it was typed with care."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.lm.counts import Table, tally
from lmseg.segmenter.evidence import word_key
from lmseg.spelling.forms import Form, Reader

COMMON = 20  # a slot must be seen so often for a rare letter in it to count as a slip
# Each round takes a letter for a slip below this share of its slot. Careful text sharpens the shares.
RARE = (0.1, 0.02)
NEAR, FAR = 15, 500  # tokens on each side
SPARE = 1
MOST_SLIPS = 0.02  # of the letters that could be slips, within FAR


def _around(values: NDArray[Any], reach: int) -> NDArray[Any]:
    """For each place, the sum of the other values within reach."""
    sums = np.cumsum(np.pad(values, (reach + 1, reach)), dtype=np.int32)
    result: NDArray[Any] = sums[2 * reach + 1 :] - sums[: len(values)] - values
    return result


class Corpus:
    """Token i is `forms[tokens[i]]`. Bit n of `care[i]` is set if it teaches the set that begins at letter n.

    A writer may drop every hamza and still dot each ة, so each set is judged by itself.
    """

    def __init__(self, reader: Reader, blocks: Iterable[str]) -> None:
        reader.capacity = 1 << 62
        numbers: dict[Form, int] = defaultdict(count().__next__)
        parts = [np.fromiter(map(numbers.__getitem__, reader.read(block, [])), np.int32) for block in blocks]
        self.tokens = np.concatenate([np.zeros(0, np.int32), *parts])
        self.forms = np.fromiter(numbers, object, len(numbers))
        self.care = np.full(len(self.tokens), 255, np.uint8)
        columns = [("form", np.int32), ("first", np.uint8), ("typed", np.uint8), ("key", np.uint64)]
        self.slots = np.fromiter(self._slots(), np.dtype(columns))
        self.keys, self.places = np.unique(self.slots["key"], return_inverse=True)
        self.firsts: list[int] = np.unique(self.slots["first"]).tolist()

    def _slots(self) -> Iterable[tuple[int, int, int, int]]:
        for number, form in enumerate(self.forms):
            slot = form.slots
            while slot is not None:
                yield number, slot.first, slot.typed, slot.key
                slot = slot.next

    def uses(self, first: int) -> NDArray[Any]:
        """How often each form was typed with care for one set."""
        return np.bincount(self.tokens[self.care >> first & 1 == 1], minlength=len(self.forms))

    def counts(self) -> NDArray[Any]:
        """For each of `keys`, how often careful text made each choice."""
        found = np.zeros((len(self.keys), 4), np.int64)
        for first in self.firsts:
            own = self.slots["first"] == first
            slots = self.slots[own]
            np.add.at(found, (self.places[own], slots["typed"]), self.uses(first)[slots["form"]])
        return found

    def table(self) -> Table:
        """The counts, by the keys under which a model stores them."""
        counts = self.counts()
        places, choices = np.nonzero(counts)
        keys = map(word_key, (self.keys[places] + choices.astype(np.uint64)).tolist())
        return tally(np.fromiter(keys, np.int64, len(places)), counts[places, choices])

    def sift(self, patterns: Iterable[str]) -> None:
        """Trust a token only if those around it are spelt as the rest of the text spells them."""
        misspelt = re.compile("|".join(f"(?x:{each})" for each in patterns) or "(?!)").fullmatch
        wrong = np.array([bool(misspelt(form.typed)) for form in self.forms])[self.slots["form"]]
        wrong &= (self.slots["typed"] > 0) & (self.slots["first"] == 0)
        for rare in RARE:
            counts = self.counts()[self.places]
            totals = counts.sum(axis=1)
            slipped = (counts[np.arange(len(counts)), self.slots["typed"]] < rare * totals) & (
                totals >= COMMON
            )
            slipped |= wrong
            could = slipped | (self.slots["typed"] > 0) | (counts[:, 0] < totals / 2)
            self.care[:] = 0
            for first in self.firsts:
                slips, chances = (self._by_token(first, flags) for flags in (slipped, could))
                careful = _around(slips, FAR) <= MOST_SLIPS * _around(chances, FAR) + SPARE
                careful &= (_around(slips, NEAR) == 0) & (self._by_token(first, wrong) == 0)
                self.care |= careful.astype(np.uint8) << first

    def _by_token(self, first: int, flags: NDArray[Any]) -> NDArray[Any]:
        flagged = np.zeros(len(self.forms), np.int8)
        flagged[self.slots["form"][flags & (self.slots["first"] == first)]] = 1
        return flagged.take(self.tokens)
