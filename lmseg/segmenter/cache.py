"""The word types that a decoder has scored.

A token that has no rival reading is found, and printed, from flat arrays alone. The objects of its
type lie scattered in memory, and reaching them would cost more than all the rest.
"""

import numpy as np

from lmseg.morphology.printer import Printer
from lmseg.segmenter.features import WordType
from lmseg.text.buffer import Buffer

# A token's entry is its type's number, times 8, plus CONTESTED if it has rivals, plus SUSPECT if it may
# be loosely spelt, plus 1 if formal.
CONTESTED = 4
SUSPECT = 2
FIRST_SLOTS = 1 << 10


class Texts:
    """Each type's best reading in one scheme, end to end. Type n lies from `ends[n - 1]` to `ends[n]`."""

    def __init__(self) -> None:
        self.codes = Buffer(0)
        self.ends = Buffer(0)
        self.ends.add(0)

    def copy(self, number: int, output: Buffer) -> None:
        output.add_slice(self.codes, self.ends.codes[number - 1], self.ends.codes[number])


class TypeCache:
    """`words[0]` stands for the end of a line. `slots` is an open-addressed table of key and entry."""

    def __init__(self, edge: WordType) -> None:
        self.words = [edge]
        self.slots = np.zeros(2 * FIRST_SLOTS, np.uint64).data
        self.mask = FIRST_SLOTS - 1
        self.load = 0  # readings held, with long tokens counted by their size
        self.fetched = 0
        self.texts: dict[Printer, Texts] = {}

    def _slot(self, key: int) -> int:
        slot = (key >> 32) & self.mask
        while self.slots[2 * slot] != key and self.slots[2 * slot + 1]:
            slot = (slot + 1) & self.mask
        return 2 * slot

    def entry(self, key: int) -> int:
        """0 for a token that is new."""
        return self.slots[self._slot(key) + 1]

    def fetch(self, key: int) -> None:
        """Touch a key's slot. Done for many keys in a row, the waits for memory overlap."""
        self.fetched ^= self.slots[2 * ((key >> 32) & self.mask)]

    def add(self, key: int, word: WordType, length: int) -> int:
        """Returns the new entry. `length` is that of the token."""
        if 10 * len(self.words) > 7 * self.mask:
            self._grow()
        reading = word.best
        assert reading is not None
        entry = 8 * len(self.words) + CONTESTED * (reading.rival is not None)
        entry += SUSPECT * word.suspect + word.formal
        slot = self._slot(key)
        self.slots[slot], self.slots[slot + 1] = key, entry
        self.words.append(word)
        self.load += length // (16 if reading.word.marks is None else 4)
        while reading is not None:
            self.load += 1
            reading = reading.rival
        return entry

    def _grow(self) -> None:
        old, size = self.slots, 2 * (self.mask + 1)
        self.slots = np.zeros(2 * size, np.uint64).data
        self.mask = size - 1
        for position in range(0, len(old), 2):
            if old[position + 1]:
                slot = self._slot(old[position])
                self.slots[slot], self.slots[slot + 1] = old[position], old[position + 1]

    def printed_by(self, printer: Printer) -> Texts:
        if printer not in self.texts:
            self.texts[printer] = Texts()
        texts = self.texts[printer]
        for number in range(texts.ends.size, len(self.words)):
            word = self.words[number]
            assert word.best is not None
            texts.codes.add_text(printer.render(word.best, " ", " "))
            texts.ends.add(texts.codes.size)
        return texts
