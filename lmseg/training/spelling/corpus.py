"""Raw text as arrays, and which of it was typed with care."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.lm.counts import Table, tally
from lmseg.segmenter.evidence import word_key
from lmseg.spelling.counts import PARTS
from lmseg.spelling.forms import Form, Reader

Array = NDArray[Any]

COMMON = 20  # a slot must be seen so often for a rare letter in it to count as a slip
# Each round takes a letter for a slip below this share of its slot. Careful text sharpens the shares.
RARE = (0.1, 0.02)
NEAR, MIDDLE, FAR = 15, 60, 500  # tokens on each side
MOST_SLIPS = 0.02  # of the letters that could be slips, within FAR
# A form with fewer uses than SCARCE counts less each time that it recurs within ARTICLE tokens.
SCARCE, ARTICLE, DISCOUNT = 300, 8000, 0.7
ALEF = 0  # the set of more than two letters, by its first letter's number
HAMZAS = ALEF + 1


def _around(values: Array, reach: int) -> Array:
    """For each place, the sum of the other values within reach."""
    sums = np.cumsum(np.pad(values, (reach + 1, reach)), dtype=np.int32)
    result: Array = sums[2 * reach + 1 :] - sums[: len(values)] - values
    return result


class Corpus:
    """Token i is `forms[tokens[i]]`. Bit n of `care[i]` is set if it teaches the set that starts at letter n.

    A writer may drop every hamza and still dot each ة, so each set is judged by itself. The bit HAMZAS is
    for text that often drops them, but is right where it has them.
    """

    def __init__(self, reader: Reader, blocks: Iterable[tuple[str, float]]) -> None:
        reader.capacity = 1 << 62
        numbers: dict[Form, int] = defaultdict(count().__next__)
        parts, weights = [], []
        for block, weight in (each for each in blocks if each[1]):
            parts.append(np.fromiter(map(numbers.__getitem__, reader.read(block, [])), np.int32))
            weights.append(weight)
        self.weights = np.repeat(
            np.array(weights, np.float32) / max(weights, default=1), list(map(len, parts))
        )
        self.tokens = np.concatenate([np.zeros(0, np.int32), *parts])
        self.forms = np.fromiter(numbers, object, len(numbers))
        self.care = np.full(len(self.tokens), 255, np.uint8)
        columns = [("form", np.int32), ("first", np.uint8), ("typed", np.uint8), ("key", np.uint64)]
        self.slots = np.fromiter(self._slots(), np.dtype(columns))
        self.keys, self.places = np.unique(self.slots["key"], return_inverse=True)
        self.firsts: list[int] = np.unique(self.slots["first"]).tolist()
        self.hamzas = (self.slots["first"] == ALEF) & (self.slots["typed"] > 0)

    def _slots(self) -> Iterator[tuple[int, int, int, int]]:
        for number, form in enumerate(self.forms):
            slot = form.slots
            while slot is not None:
                yield number, slot.first, slot.typed, slot.key
                slot = slot.next

    def uses(self, bit: int, weights: Array) -> Array:
        """How often each form has a bit of `care`, by its tokens' weights."""
        chosen = self.care >> bit & 1 == 1
        return np.bincount(self.tokens[chosen], weights[chosen], len(self.forms))

    def _count(self, chosen: Array, bit: int, weights: Array) -> Array:
        found, slots = np.zeros((len(self.keys), 4)), self.slots[chosen]
        np.add.at(found, (self.places[chosen], slots["typed"]), self.uses(bit, weights)[slots["form"]])
        return found

    def counts(self, weights: Array) -> Array:
        """For each of `keys`, how often careful text made each choice."""
        each_set = [self._count(self.slots["first"] == bit, bit, weights) for bit in self.firsts]
        total: Array = np.sum(each_set, axis=0)
        return total

    def _discounted(self) -> Array:
        """Weights by which one article about a name does not outvote a word that many writers use."""
        scarce = np.flatnonzero((np.bincount(self.tokens) < SCARCE)[self.tokens])
        pairs = self.tokens[scarce].astype(np.int64) << 32 | scarce // ARTICLE
        _, groups, repeats = np.unique(pairs, return_inverse=True, return_counts=True)
        weights = self.weights.copy()
        weights[scarce] /= repeats[groups] ** DISCOUNT
        return weights

    def table(self) -> Table:
        """The counts, by the keys under which a model stores them."""
        weights = self._discounted()
        counts = self.counts(weights)
        mostly_bare = 2 * counts[:, :1] > counts.sum(axis=1, keepdims=True)
        counts += self._count(self.hamzas, HAMZAS, weights) * ~mostly_bare
        places, choices = np.nonzero(counts)
        keys = map(word_key, (self.keys[places] + choices.astype(np.uint64)).tolist())
        return tally(
            np.fromiter(keys, np.int64, len(places)),
            np.ceil(PARTS * counts[places, choices]).astype(np.int64),
        )

    def sift(self, patterns: Iterable[str]) -> None:
        """Trust a token only if those around it are spelt as the rest of the text spells them.

        A word that matches one of the `patterns` has a wrong hamza, however common it is.
        """
        misspelt = re.compile("|".join(f"(?x:{each})" for each in patterns)).fullmatch
        wrong = (
            np.array([bool(misspelt(form.typed)) for form in self.forms])[self.slots["form"]] & self.hamzas
        )
        for rare in RARE:
            counts = self.counts(self.weights)[self.places]
            totals, own = counts.sum(axis=1), counts[np.arange(len(counts)), self.slots["typed"]]
            slipped = wrong | ((own < rare * totals) & (totals >= COMMON))
            could = slipped | (self.slots["typed"] > 0) | (counts[:, 0] < totals / 2)
            self.care[:] = 0
            for first in self.firsts:
                slips, chances = (
                    self._tokens(each & (self.slots["first"] == first)) for each in (slipped, could)
                )
                steady = _around(slips, FAR) <= MOST_SLIPS * _around(chances, FAR) + 1
                self.care |= (steady & (_around(slips, NEAR) == 0)).astype(np.uint8) << first
            placed_well = _around(self._tokens(slipped & self.hamzas), MIDDLE) == 0
            self.care |= (placed_well & (self.care >> ALEF & 1 == 0)).astype(np.uint8) << HAMZAS
            self.care[self._tokens(wrong) == 1] &= 255 - (1 << ALEF) - (1 << HAMZAS)

    def _tokens(self, chosen: Array) -> Array:
        """1 for each token that has one of the chosen slots."""
        flagged = np.zeros(len(self.forms), np.int8)
        flagged[self.slots["form"][chosen]] = 1
        return flagged.take(self.tokens)
